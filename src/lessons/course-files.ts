const FILES = import.meta.glob<string>('./course/*.yaml', { query: '?raw', import: 'default', eager: true });

/** The file of a built-in lesson. */
export const courseText = (id: string): string | undefined => FILES[`./course/${id}.yaml`];
