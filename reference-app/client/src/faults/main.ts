// The entry of the faulty bundle. Everything in this folder is wrong on purpose. Copy none of it.
import "../main";
import { prepareFaults } from "./prepare";
import { raceFaults } from "./races";
import { registrationFaults } from "./registration";
import { sequenceFaults } from "./sequences";
import type { Faults } from "./swap";
import { updateFaults } from "./update";

/** The server puts this in front of the bundle. */
declare const seededFault: string;

const faults: Faults = { ...registrationFaults, ...prepareFaults, ...raceFaults, ...updateFaults, ...sequenceFaults };

// The app renders only once the server has answered, so this comes first.
const seed = faults[seededFault];
if (!seed) throw new Error(`The client has no fault named ${seededFault}.`);
seed();
