<!-- @component Says what a check expects. -->
<script lang="ts">
  import type { Id } from '../../model/entity';
  import type { QuestionText } from '../../model/question';
  import type { CheckForm } from '../../worker/features/checks';
  import { RESULT_WORDS } from '../ask/wording';
  import Dialog from '../kit/dialog.svelte';
  import { messageOf, toast } from '../kit/toasts.svelte';
  import VerdictBadge from '../kit/verdict-badge.svelte';
  import { checks } from './api';
  import QuestionLine from './question-line.svelte';

  const { subject, onclose }: { subject: Id | QuestionText; onclose: () => void } = $props();
  const isNew = $derived(typeof subject !== 'number');
  let form = $state<CheckForm>();
  let opened: CheckForm['expected'] | undefined;
  let problem = $state<string>();

  $effect(() => {
    checks.form(subject).then(
      (loaded) => ([form, opened] = [loaded, structuredClone(loaded.expected)]),
      (error: unknown) => (problem = messageOf(error)),
    );
  });

  async function save(): Promise<void> {
    if (!form) return;
    const saved = await checks.save(subject, form.expected, isNew ? undefined : opened);
    if (!saved.ok) return void (problem = saved.problems.map(({ message }) => message).join(' '));
    if (isNew) toast('Pinned. It runs again on every edit.');
    onclose();
  }
</script>

{#snippet either(
  label: string,
  key: 'filtered' | 'assumed',
  expected: CheckForm['expected'],
  yes: string,
  no: string,
)}
  <label class="field">
    <span>{label}</span>
    <select bind:value={expected[key]}>
      <option value={undefined}>Either way</option>
      <option value={true}>{yes}</option>
      <option value={false}>{no}</option>
    </select>
  </label>
{/snippet}

<!-- It opens once its form is here, so that Enter takes what is proposed. -->
{#if form || problem}
  <Dialog title={isNew ? 'Pin as a check' : 'Edit the check'} {onclose} onsubmit={save}>
    <div class="stack">
      {#if form}
        {const expected = $derived(form.expected)}
        <p><QuestionLine question={form.question} link={form.link} /></p>
        <fieldset>
          <legend>Expected result</legend>
          <div class="row" style:column-gap="var(--space-5)">
            {#each ['allow', 'deny', 'unknown'] as const as result (result)}
              <label>
                <input type="radio" name="result" value={result} bind:group={expected.result} /><VerdictBadge
                  verdict={result}
                />
              </label>
            {/each}
          </div>
          {#if form.actual && form.actual !== expected.result}
            <p class="muted">It is {RESULT_WORDS[form.actual]} now, so the check fails until that changes.</p>
          {/if}
        </fieldset>
        {#if expected.result === 'deny' && expected.missing.length > 0}
          <fieldset>
            <legend>Denied for lack of</legend>
            {#each expected.missing as lack (lack.text)}
              <div><label><input type="checkbox" bind:checked={lack.on} /><bdi>{lack.text}</bdi></label></div>
            {/each}
          </fieldset>
        {/if}
        {#if expected.result === 'allow' && form.readsRows}
          {@render either('Rows', 'filtered', expected, 'Filtered', 'Not filtered')}
          <fieldset>
            <legend>Columns</legend>
            <label>
              <input type="checkbox" bind:checked={expected.checksMasks} />Expect exactly these to be masked
            </label>
            {#if expected.checksMasks}
              <div class="row">
                {#each expected.masked as column (column.text)}
                  <label>
                    <input type="checkbox" bind:checked={column.on} /><bdi class="mono">{column.text}</bdi>
                  </label>
                {:else}<span class="muted">No column is masked.</span>{/each}
              </div>
            {/if}
          </fieldset>
        {/if}
        {@render either('Assumptions', 'assumed', expected, 'Rests on an assumption', 'Rests on none')}
        <label class="field">
          <span>Note</span><textarea rows="2" placeholder="Why this must hold" bind:value={expected.note}
          ></textarea>
        </label>
      {/if}
      {#if problem}<p class="notice deny" role="alert">{problem}</p>{/if}
    </div>
    {#snippet footer()}
      <button type="button" onclick={onclose}>Cancel</button>
      <!-- svelte-ignore a11y_autofocus -->
      <button autofocus class="primary" disabled={!form}>{isNew ? 'Pin' : 'Save'}</button>
    {/snippet}
  </Dialog>
{/if}
