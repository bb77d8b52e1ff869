<script lang="ts">
  import Arrow from '@lucide/svelte/icons/chevron-right';
  import { Combobox } from 'bits-ui';
  import { untrack } from 'svelte';
  import { app } from '../client';
  import { available, type UserAction } from '../kit/action';
  import Dialog from '../kit/dialog.svelte';
  import { entityOptions, search } from '../kit/entity-search';
  import { shortcutLabel } from '../kit/keys';
  import { filterOptions, type Option } from '../kit/option';
  import OptionList from '../kit/option-list.svelte';
  import { selection } from '../kit/selection.svelte';
  import { attempt } from '../kit/toasts.svelte';
  import { Typeahead } from '../kit/typeahead.svelte';
  import { creationActions } from '../forms/creation';
  import { allCommands, openPalette } from './commands';
  import { contributed } from './contributions';
  import { destinations, searches } from './palette-sources';

  type Choice = Option<() => unknown>;

  const { onclose }: { onclose: () => void } = $props();
  const list = new Typeahead<Choice['value']>();

  let hasRun = false;

  // Without storage there are no other scenarios to offer, and the rest must still work.
  const further = destinations().catch(() => []);

  const choiceOf = ({ label, aliases, icon = Arrow, shortcut, run }: UserAction): Choice => ({
    icon,
    label,
    aliases,
    value: run,
    detail: shortcut && shortcutLabel(shortcut),
  });

  async function selectionActions(): Promise<UserAction[]> {
    const [subject] = selection.ids.length === 1 ? (await search.names(selection.ids)).items : [];
    if (typeof subject !== 'object') return [];
    return contributed('inspectorActions')
      .flatMap((actionsFor) => actionsFor(subject))
      .map((action) => ({ ...action, label: `${subject.name}: ${action.label}` }));
  }

  async function choices(text: string): Promise<Choice[]> {
    const actions = [...(await selectionActions()), ...allCommands(), ...(text ? creationActions() : [])];
    const commands = available(actions.filter((action) => action !== openPalette)).map(choiceOf);
    const entities = (text ? await entityOptions(text, { limit: 20 }) : []).map((option): Choice => ({
      ...option,
      value: () => selection.select(option.value.id),
    }));
    // An entity with exactly the typed name goes before commands that merely mention it.
    const exact = entities.filter(({ label }) =>
      [label, label.split(/[./]/).at(-1)].some((name) => name?.toLowerCase() === text.toLowerCase()),
    );
    const places = text ? [...filterOptions(await further, text), ...searches(text)].map(choiceOf) : [];
    return [...new Set([...exact, ...filterOptions(commands, text), ...entities, ...places])];
  }

  function run(choice: Choice | undefined): void {
    if (!choice || hasRun) return;
    hasRun = true;
    onclose();
    void attempt(choice.value);
  }

  let typed = '';

  function refresh(): void {
    if (!list.isEnterHeld) list.search(choices, typed);
  }

  // The ids of one scenario mean other things in the next.
  $effect.pre(() => {
    void app.idSpace;
    untrack(refresh);
  });
</script>

<Dialog title="Find a command or an object" isGeneral {onclose}>
  <Combobox.Root
    type="single"
    loop
    bind:open={() => true, () => {}}
    onValueChange={(at) => run(list.options?.[Number(at)])}
  >
    <Combobox.Input
      aria-label="Command or name"
      placeholder="A command, a name or a word to look up"
      autocomplete="off"
      spellcheck="false"
      oninput={({ currentTarget }) => {
        typed = currentTarget.value.trim();
        refresh();
      }}
      onkeydown={list.holdKey}
    />
    <Combobox.ContentStatic
      aria-label="Commands and objects"
      style="max-height: 50dvh"
      onEscapeKeydown={onclose}
    >
      {#if list.options}<OptionList {list} />{/if}
    </Combobox.ContentStatic>
  </Combobox.Root>
</Dialog>
