import type { Component } from 'svelte';

interface Closable {
  onclose: () => void;
}

interface OpenDialog {
  component: Component<Closable>;
  props: Closable;
}

class Dialogs {
  list = $state.raw<OpenDialog[]>([]);
  loading = 0;

  /** Keys pressed now are meant for a dialog, though it may not have appeared yet. */
  get busy(): boolean {
    return this.loading > 0 || this.list.length > 0 || document.querySelector('dialog[open]') !== null;
  }
}

export const dialogs = new Dialogs();

/**
 * Loads a component that renders a `<Dialog>` and shows it, passing it `props` and `onclose`.
 * Resolves once the dialog has closed.
 */
export async function openDialog<Props extends Closable>(
  load: () => Promise<{ default: Component<Props> }>,
  props?: NoInfer<Omit<Props, 'onclose'>>,
): Promise<void> {
  const earlier = dialogs.list;
  dialogs.loading++;
  const component = (await load().finally(() => dialogs.loading--)).default as Component<Closable>;
  // A double click asks twice before the first has loaded.
  if (dialogs.list.some((other) => other.component === component && !earlier.includes(other))) return;
  return new Promise((resolve) => {
    const onclose = (): void => {
      dialogs.list = dialogs.list.filter((other) => other !== opened);
      resolve();
    };
    const opened: OpenDialog = { component, props: { ...props, onclose } };
    dialogs.list = [...dialogs.list, opened];
  });
}
