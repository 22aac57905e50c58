import { whileReading } from "./check.js";

export const duplicateKey = whileReading("duplicate-key", "A key is written twice, and only the last counts.");
