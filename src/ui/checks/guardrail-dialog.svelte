<!-- @component A guardrail as a sentence of pickers, judged as it is put together. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Deed, Id, Mutable } from '../../model/entity';
  import type { GuardrailForm } from '../../model/guardrails';
  import { Query } from '../client';
  import { refusalOf, toastWithUndo } from '../forms/api';
  import Dialog from '../kit/dialog.svelte';
  import VerdictBadge from '../kit/verdict-badge.svelte';
  import Waiting from '../what-if/waiting.svelte';
  import { guardrails } from './api';
  import { besideBadge, STATUSES } from './statuses';
  import WordsField from './words-field.svelte';

  const { forms, id, onclose }: { forms: readonly GuardrailForm[]; id?: Id; onclose: () => void } = $props();

  function draftOf({ name, never, always, together = [], ...rest }: GuardrailForm): {
    name: string;
    isNever: boolean;
    actions?: readonly string[];
    together: Partial<Mutable<Deed>>[];
    rest: Mutable<typeof rest>;
  } {
    return {
      name,
      isNever: !always,
      actions: always ?? never,
      together: together.map((deed) => ({ ...deed })),
      rest,
    };
  }

  const starts = untrack(() => forms);
  let draft = $state(draftOf(starts[0] ?? { name: '' }));
  const edited = $derived(id === undefined ? undefined : starts[0] && { id, was: starts[0] });
  let problem = $state<string>();

  const said = $derived.by((): GuardrailForm => {
    const { isNever, actions, rest } = draft;
    const together = draft.together.filter((deed): deed is Deed => isNever && deed.action !== undefined);
    return {
      ...rest,
      name: '',
      [isNever ? 'never' : 'always']: actions,
      unmasked: (isNever && rest.tag && rest.unmasked) || undefined,
      escalation: (isNever && rest.escalation) || undefined,
      together: together.length > 0 ? together : undefined,
    };
  });
  const preview = new Query(() => draft.actions && guardrails.preview(said, edited));

  /** Each of the forms that were offered is for one of the two words. */
  function setWord(isNever: boolean): void {
    const offered = starts.length > 1 && starts.find(({ always }) => !always === isNever);
    draft = offered ? { ...draftOf(offered), name: draft.name } : { ...draft, isNever };
  }

  async function save(): Promise<void> {
    if (!draft.actions) return void (problem = 'Choose an action or a kind.');
    if (draft.isNever && draft.together.some(({ action, object, tag }) => !action && (object ?? tag)))
      return void (problem = 'Choose the second action, or remove that line.');
    problem = refusalOf(await guardrails.save({ ...said, name: draft.name.trim() }, edited));
    if (problem) return;
    onclose();
    if (id === undefined) toastWithUndo('Added the guardrail.');
  }
</script>

<Dialog
  title={id === undefined ? 'New guardrail' : 'Edit the guardrail'}
  size="large"
  {onclose}
  onsubmit={save}
>
  <fieldset class="stack">
    <legend class="sr-only">The rule</legend>
    <div class="row">
      <WordsField words="who" label="Who" placeholder="Everyone" bind:value={draft.rest.who} />
      <WordsField
        words="who"
        label="Except"
        word="except"
        placeholder="nobody"
        bind:value={draft.rest.exceptWho}
      />
    </div>
    <div class="row">
      <select aria-label="Never or always" bind:value={() => draft.isNever, setWord}>
        <option value={true}>can never</option>
        <option value={false}>can always</option>
      </select>
      <WordsField words="action" label="Action or kind" placeholder="do what" bind:value={draft.actions} />
      <WordsField
        words="object"
        label="Objects"
        word="on"
        placeholder="anything"
        bind:value={draft.rest.object}
      />
      <WordsField words="tag" label="Tags" word="tagged" placeholder="or not" bind:value={draft.rest.tag} />
      <WordsField
        words="workspace"
        label="Workspaces"
        word="in"
        placeholder="any workspace"
        bind:value={draft.rest.workspace}
      />
    </div>
    {#if draft.isNever}
      {#each draft.together as deed, at (deed)}
        <div class="row">
          <WordsField
            words="action"
            label="Second action or kind"
            word="and also"
            placeholder="do what"
            bind:value={deed.action}
          />
          <WordsField
            words="object"
            label="Second objects"
            word="on"
            placeholder="anything"
            bind:value={deed.object}
          />
          <WordsField
            words="tag"
            label="Second tags"
            word="tagged"
            placeholder="or not"
            bind:value={deed.tag}
          />
          <button type="button" class="ghost small" onclick={() => draft.together.splice(at, 1)}>
            Remove
          </button>
        </div>
      {/each}
      <div class="row options">
        {#if draft.rest.tag}<label>
            <input type="checkbox" bind:checked={draft.rest.unmasked} />Only reads in clear count
          </label>{/if}
        <label><input type="checkbox" bind:checked={draft.rest.escalation} />Escalation counts too</label>
        <button type="button" class="link" onclick={() => draft.together.push({})}>
          Only together with…
        </button>
      </div>
    {/if}
    <small class="muted">
      Type a name, or a pattern such as <code>catalog:*_prod</code>. A container stands for all that is in it.
    </small>
  </fieldset>
  <label class="field">
    <span>Name</span><input placeholder={preview.value?.text} bind:value={draft.name} />
  </label>
  <div class="stack" role="status">
    <Waiting query={preview} label="Judging it…" />
    {#if preview.value}
      <p>
        <span class="muted">Today:</span>
        <VerdictBadge {...STATUSES[preview.value.status]} />
        {besideBadge(preview.value.summary)}
      </p>
    {/if}
  </div>
  {#if problem}<p class="notice deny" role="alert">{problem}</p>{/if}
  {#snippet footer()}
    <button type="button" onclick={onclose}>Cancel</button>
    <button class="primary">{id === undefined ? 'Add' : 'Save'}</button>
  {/snippet}
</Dialog>

<style>
  .options {
    column-gap: var(--space-4);
  }
  [role='status'] {
    min-height: var(--control);
  }
</style>
