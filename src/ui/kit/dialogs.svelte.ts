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
  const component = (await load()).default as Component<Closable>;
  return new Promise((resolve) => {
    const onclose = (): void => {
      dialogs.list = dialogs.list.filter((other) => other !== opened);
      resolve();
    };
    const opened: OpenDialog = { component, props: { ...props, onclose } };
    dialogs.list = [...dialogs.list, opened];
  });
}
