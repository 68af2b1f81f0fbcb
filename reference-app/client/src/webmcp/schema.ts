/** The part of JSON Schema that this app's tools use. */
export type Schema = { description?: string } & (
  | { type: "string"; enum?: string[]; minLength?: number; maxLength?: number; pattern?: string }
  | { type: "integer"; minimum: number; maximum?: number }
  | {
      type: "object";
      properties: Record<string, Schema>;
      required?: string[];
      minProperties?: number;
      additionalProperties: false;
    }
);

/** Lists the ways in which a value breaks a schema. The browser passes a tool's input on unchecked. */
export function violations(schema: Schema, value: unknown, path: string): string[] {
  const must = (holds: boolean, what: string) => (holds ? [] : [`${path} must ${what}.`]);
  switch (schema.type) {
    case "string": {
      if (typeof value !== "string") return must(false, "be a string");
      const { enum: choices, minLength = 0, maxLength = Infinity, pattern } = schema;
      const length = [...value].length;
      return [
        ...must(!choices || choices.includes(value), `be one of ${choices?.join(", ")}`),
        ...must(length >= minLength, `have a length of at least ${minLength}`),
        ...must(length <= maxLength, `have a length of at most ${maxLength}`),
        ...must(!pattern || new RegExp(pattern, "u").test(value), `match ${pattern}`),
      ];
    }
    case "integer": {
      if (typeof value !== "number" || !Number.isSafeInteger(value)) return must(false, "be an integer");
      const { minimum, maximum = Infinity } = schema;
      return [...must(value >= minimum, `be at least ${minimum}`), ...must(value <= maximum, `be at most ${maximum}`)];
    }
    case "object": {
      if (typeof value !== "object" || value === null || Array.isArray(value)) return must(false, "be an object");
      const { properties, required = [], minProperties = 0 } = schema;
      const given = new Map(Object.entries(value));
      return [
        ...required.flatMap((name) => must(given.has(name), `have ${name}`)),
        ...must(given.size >= minProperties, `have at least ${minProperties} of its properties`),
        ...must(
          [...given.keys()].every((name) => Object.hasOwn(properties, name)),
          `have no properties but ${Object.keys(properties).join(", ")}`,
        ),
        ...Object.entries(properties).flatMap(([name, property]) =>
          given.has(name) ? violations(property, given.get(name), `${path}.${name}`) : [],
        ),
      ];
    }
  }
}
