import { whileReading } from "./check.js";

export const voidedFile = whileReading("voided-file", "A fault makes the client ignore a whole settings file.");
