import { createHash } from "node:crypto";

/** 64 MB of address space, of which only the pages that are touched count. */
const SLOTS = 2 ** 23;
const FULL = 0.8;

/**
 * The tool-use ids met so far, in fixed memory: a hash table of 48-bit fingerprints, placed by other bits of the same
 * digest. After some six million ids it starts afresh, so only a repeat from further back than that counts twice.
 */
export class SeenIds {
  private readonly fingerprints: Float64Array;
  private count = 0;

  constructor(slots = SLOTS) {
    this.fingerprints = new Float64Array(slots);
  }

  /** Whether the id is new. */
  add(id: string): boolean {
    const { fingerprints } = this;
    if (this.count >= fingerprints.length * FULL) {
      fingerprints.fill(0);
      this.count = 0;
    }
    const digest = createHash("sha256").update(id).digest();
    const fingerprint = digest.readUIntBE(0, 6) + 1;
    let slot = digest.readUInt32BE(6) % fingerprints.length;
    for (; fingerprints[slot] !== 0; slot = (slot + 1) % fingerprints.length) {
      if (fingerprints[slot] === fingerprint) return false;
    }
    fingerprints[slot] = fingerprint;
    this.count++;
    return true;
  }
}
