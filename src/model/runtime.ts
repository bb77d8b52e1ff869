/** A runtime as a number that sorts, from `15.4`, `15.4 LTS` or `15.4.x-scala2.12`. Undefined if it cannot be read. */
export function runtimeRank(runtime: string): number | undefined {
  const [, major, minor] = /^(?:DBR\s*)?(\d{1,3})(?:\.(\d{1,2}))?(?!\d)/i.exec(runtime.trim()) ?? [];
  return major === undefined ? undefined : Number(major) * 100 + Number(minor ?? 0);
}
