import { createRoot } from "react-dom/client";
import { asRefusal } from "./refusal";
import { restoreSession } from "./session";
import { App } from "./views/App";
import { Notice } from "./views/parts";
import "./styles.css";

const root = createRoot(document.getElementById("root") as HTMLElement);

restoreSession().then(
  () => root.render(<App />),
  (error) => root.render(<Notice message={`${asRefusal(error).message} Reload the page to try again.`} />),
);
