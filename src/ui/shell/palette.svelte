<script lang="ts">
  import Arrow from '@lucide/svelte/icons/chevron-right';
  import { available } from '../kit/action';
  import Dialog from '../kit/dialog.svelte';
  import { entityOptions } from '../kit/entity-search';
  import { shortcutLabel } from '../kit/keys';
  import { filterOptions, type Option } from '../kit/option';
  import OptionList from '../kit/option-list.svelte';
  import { selection } from '../kit/selection.svelte';
  import { attempt } from '../kit/toasts.svelte';
  import { Typeahead } from '../kit/typeahead.svelte';
  import { creationActions } from '../forms/creation';
  import { allCommands, openPalette } from './commands';

  type Choice = Option<() => unknown>;

  const { onclose }: { onclose: () => void } = $props();
  const id = $props.id();
  const list = new Typeahead<Choice['value']>();

  async function choices(text: string): Promise<Choice[]> {
    const actions = [...allCommands(), ...(text ? creationActions() : [])];
    const commands = available(actions.filter((action) => action !== openPalette)).map(
      ({ label, icon = Arrow, shortcut, run }): Choice => ({
        icon,
        label,
        value: run,
        detail: shortcut && shortcutLabel(shortcut),
      }),
    );
    const entities = (text ? await entityOptions(text, { limit: 20 }) : []).map((option): Choice => ({
      ...option,
      value: () => selection.select(option.value.id),
    }));
    // An entity whose name is exactly what was typed goes before commands that merely mention it.
    const exact = entities.filter(({ label }) => label.toLowerCase() === text.toLowerCase());
    return [...new Set([...exact, ...filterOptions(commands, text), ...entities])];
  }

  function run(choice: Choice | undefined): void {
    if (!choice) return;
    onclose();
    void attempt(choice.value);
  }

  list.search(choices, '');
</script>

<Dialog title="Find a command or an object" {onclose} onsubmit={() => list.settled().then(run)}>
  <input
    role="combobox"
    aria-label="Command or name"
    aria-expanded="true"
    aria-controls={id}
    aria-activedescendant={list.options?.length ? `${id}-${list.active}` : undefined}
    placeholder="Type a command, such as “new table”, or a name"
    autocomplete="off"
    spellcheck="false"
    oninput={({ currentTarget }) => list.search(choices, currentTarget.value.trim())}
    onkeydown={(event) => list.move(event)}
  />
  <OptionList
    {id}
    label="Commands and objects"
    options={list.options ?? []}
    active={list.active}
    onpick={run}
  />
</Dialog>

<style>
  input + :global([role='listbox']) {
    max-height: 50dvh;
    overflow-y: auto;
  }
</style>
