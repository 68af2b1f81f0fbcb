import type { ChangeEvent } from "react";
import type { Coordinator } from "../drafts/coordinator";
import type { Field, Saved } from "../drafts/model";
import { type EditorState, isDirty } from "../drafts/state";
import { navigate } from "../router";

interface Props {
  coordinator: Coordinator;
  state: EditorState;
  saved: Saved;
  writable: boolean;
}

export function DraftForm({ coordinator, state, saved, writable }: Props) {
  const { domain } = coordinator;
  const isDraft = saved.status === "draft";
  const editable = writable && isDraft;

  function goToReview() {
    coordinator.requireReviewable(saved);
    navigate(`${domain.path}/${saved.id}/review`);
  }

  return (
    <form
      className="card stack"
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        coordinator.attempt(() => coordinator.save(saved));
      }}
    >
      <div className="fields">
        {domain.fields.map((field) => (
          <div key={field.name} className={field.wide ? "wide" : undefined}>
            <label htmlFor={field.name}>{field.label}</label>
            <Control
              field={field}
              value={(isDraft ? state.edits[field.name] : undefined) ?? String(saved.fields[field.name])}
              editable={editable}
              invalid={state.review?.fieldIssues.some((issue) => issue.field === field.name)}
              onEdit={(text) => coordinator.edit(field.name, text)}
            />
          </div>
        ))}
      </div>
      {isDraft && (
        <div className="actions">
          <span className="muted" role="status">
            {editable ? progress(state) : "You can read this draft but not change it"}
          </span>
          {isDirty(state) && !state.writing && (
            <button type="button" className="quiet" onClick={() => coordinator.discardEdits()}>
              Discard changes
            </button>
          )}
          {editable && <button type="submit">Save draft</button>}
          <button type="button" className="primary" onClick={() => coordinator.attempt(goToReview)}>
            Review request
          </button>
        </div>
      )}
    </form>
  );
}

function progress(state: EditorState) {
  if (state.writing) return "Saving…";
  if (state.unansweredCommand) return "Last update not confirmed";
  return isDirty(state) ? "Unsaved changes" : "All changes saved";
}

interface ControlProps {
  field: Field;
  value: string;
  editable: boolean;
  invalid?: boolean;
  onEdit(text: string): void;
}

function Control({ field, value, editable, invalid, onEdit }: ControlProps) {
  const { name, control, choices = {}, placeholder, schema } = field;
  const common = {
    id: name,
    value,
    "aria-invalid": invalid,
    onChange: (event: ChangeEvent<HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement>) =>
      onEdit(event.target.value),
  };
  if (control === "select") {
    return (
      <select {...common} disabled={!editable}>
        {Object.entries(choices).map(([choice, label]) => (
          <option key={choice} value={choice}>
            {label}
          </option>
        ))}
      </select>
    );
  }
  if (control === "textarea") return <textarea {...common} rows={4} readOnly={!editable} />;
  const range = schema.type === "integer" && { min: schema.minimum, max: schema.maximum };
  return (
    <input {...common} {...range} type={control} placeholder={placeholder} readOnly={!editable} autoComplete="off" />
  );
}
