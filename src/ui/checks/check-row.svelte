<script lang="ts">
  import type { CheckRow } from '../../worker/features/checks';
  import { askHref } from '../ask/question-address';
  import { RESULT_WORDS } from '../ask/wording';
  import { toastWithUndo } from '../forms/api';
  import { checks, openCheck } from './api';
  import QuestionLine from './question-line.svelte';
  import ResultRow from './result-row.svelte';

  const { check }: { check: CheckRow } = $props();
  const passed = $derived(check.failures.length === 0);
  const id = $props.id();

  async function remove(): Promise<void> {
    if ((await checks.remove(check.id)).ok) toastWithUndo('Deleted the check.');
  }
</script>

<ResultRow
  noun="check"
  verdict={passed ? 'allow' : 'deny'}
  label={passed ? 'Holds' : 'Fails'}
  namedBy={id}
  onedit={() => openCheck(check.id)}
  onremove={remove}
>
  <a {id} href={askHref(check.question)}><QuestionLine question={check.question} link={check.link} /></a>
  <p class="muted">
    {#if passed}
      Expects <strong>{RESULT_WORDS[check.expected]}</strong>{check.details
        .map((detail) => `, ${detail}`)
        .join('')}.
    {/if}
    {check.note}
  </p>
  {#each check.failures as failure (failure)}<p class="failure">{failure}</p>{/each}
</ResultRow>

<style>
  a {
    color: inherit;
    text-decoration-color: var(--border-strong);
  }
  .failure {
    color: var(--deny);
  }
</style>
