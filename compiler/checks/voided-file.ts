import { whileReading } from "./check.js";

export const voidedFile = whileReading("voided-file", "A fault makes Claude Code ignore a whole settings file.");
