/** The fields that a form has changed. Saving only these keeps what another tab, or an undo, did to the others. */
export function changedIn<Form extends object>(was: Form, is: Form): Partial<Form> {
  const keys = Object.keys({ ...was, ...is }) as (keyof Form)[];
  const changed = keys.filter((key) => JSON.stringify(was[key]) !== JSON.stringify(is[key]));
  return Object.fromEntries(changed.map((key) => [key, is[key]])) as Partial<Form>;
}
