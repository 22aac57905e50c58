import { CONCURRENCY } from "./seal.js";

/** As `Promise.all(items.map(work))`, with only as many clients at once as the machine has room for. */
export async function mapPooled(items, work) {
  const results = [];
  const queue = items.entries();
  const worker = async () => {
    for (const [index, item] of queue) results[index] = await work(item);
  };
  await Promise.all(Array.from({ length: CONCURRENCY }, worker));
  return results;
}
