/** The entries of a list that a table writes as one string. */
export function words(list = ""): string[] {
  return list.match(/\S+/g) ?? [];
}
