import type { Domain, Field } from "./model";

function text(name: string, label: string, maxLength: number, description: string, extra?: Partial<Field>): Field {
  return { name, label, control: "text", schema: { type: "string", maxLength, description }, ...extra };
}

function date(name: string, label: string): Field {
  const description = `${label} as YYYY-MM-DD, or an empty string to clear it.`;
  return {
    name,
    label,
    control: "date",
    schema: { type: "string", pattern: "^(\\d{4}-\\d{2}-\\d{2})?$", description },
  };
}

function select(name: string, label: string, description: string, choices: Record<string, string>): Field {
  return {
    name,
    label,
    control: "select",
    choices,
    schema: { type: "string", enum: Object.keys(choices), description },
  };
}

export const trips: Domain = {
  noun: "trip",
  path: "/trips",
  heading: "Trip requests",
  idParameter: "draftId",
  hasRecheckTool: true,
  fields: [
    text("origin", "Origin", 40, "Three-letter code of the departure airport, such as SFO.", {
      placeholder: "Airport code",
    }),
    text("destination", "Destination", 40, "Three-letter code of the arrival airport, such as JFK.", {
      placeholder: "Airport code",
    }),
    date("departureDate", "Departure date"),
    date("returnDate", "Return date"),
    select("cabin", "Cabin", "Class of travel. Anything above economy needs review.", {
      economy: "Economy",
      premium_economy: "Premium economy",
      business: "Business",
      first: "First",
    }),
    {
      name: "travelers",
      label: "Travelers",
      control: "number",
      schema: { type: "integer", minimum: 1, maximum: 9, description: "How many people travel." },
    },
    text("purpose", "Purpose", 500, "Why the trip is needed.", { control: "textarea", wide: true }),
  ],
  title: ({ origin, destination }) => (destination ? `${origin || "…"} → ${destination}` : "Untitled trip"),
  dates: ({ departureDate, returnDate }) => [departureDate, returnDate],
};

export const events: Domain = {
  noun: "event",
  path: "/events",
  heading: "Event requests",
  idParameter: "eventId",
  hasRecheckTool: false,
  fields: [
    text("title", "Title", 120, "Name of the event.", { wide: true }),
    date("startDate", "Start date"),
    date("endDate", "End date"),
    text("timeZone", "Time zone", 64, "IANA time zone, such as America/Los_Angeles."),
    select("locationMode", "Location mode", "Where it is held. A manual location needs a locationLabel and review.", {
      online: "Online",
      office: "Office",
      manual: "Manual",
    }),
    text("locationLabel", "Location label", 120, "Name of the place.", { wide: true }),
    text("notes", "Notes", 500, "Anything else that a reviewer should know.", { control: "textarea", wide: true }),
  ],
  title: ({ title }) => String(title).trim() || "Untitled event",
  dates: ({ startDate, endDate }) => [startDate, endDate],
};
