import type { Schema } from "../webmcp/schema";

export type Fields = Record<string, string | number>;

/** A trip or an event as the server has it. */
export interface Saved {
  id: string;
  owner: string;
  revision: number;
  status: "draft" | "submitted";
  fields: Fields;
}

export interface Page {
  records: Saved[];
  hasMore: boolean;
}

export interface Finding {
  field?: string;
  code: string;
  message: string;
}

export interface Review {
  revision: number;
  policyVersion: string;
  valid: boolean;
  canSubmit: boolean;
  fieldIssues: Finding[];
  reviewRequirements: Finding[];
  submitted: boolean;
  status: Saved["status"];
}

export interface PreparedReview extends Review {
  preparedAtRevision: number;
  submitted: false;
}

export interface Command {
  commandId: string;
  expectedRevision: number;
  patch: Fields;
}

export interface Receipt {
  commandId: string;
  revision: number;
}

/** One definition serves the form, the review screen and the update tool's schema. */
export interface Field {
  name: string;
  label: string;
  control: "text" | "date" | "number" | "select" | "textarea";
  schema: Schema;
  /** What a select shows for each value. */
  choices?: Record<string, string>;
  placeholder?: string;
  wide?: boolean;
}

/** All that tells trips from events. */
export interface Domain {
  noun: "trip" | "event";
  /** The list's route, and the API's path under /api. */
  path: string;
  heading: string;
  idParameter: string;
  hasRecheckTool: boolean;
  fields: Field[];
  title(fields: Fields): string;
  dates(fields: Fields): [unknown, unknown];
}
