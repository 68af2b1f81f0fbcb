/** A target that finds one element, and how close a kind of match that is. */
interface Spelling {
  target: string;
  rank: number;
}

/** Something that a person did; see the Go type report. */
interface Gesture {
  action: "click" | "fill" | "press" | "upload" | "scripted traversal";
  spellings?: Spelling[];
  element?: string;
  key?: string;
  value?: FillValue;
  secret?: boolean;
  focuses?: boolean;
  again?: boolean;
}
