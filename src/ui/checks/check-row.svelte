<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import Trash from '@lucide/svelte/icons/trash';
  import type { CheckRow } from '../../worker/features/checks';
  import { askHref } from '../ask/question-address';
  import { RESULT_WORDS } from '../ask/wording';
  import { toastWithUndo } from '../forms/api';
  import VerdictBadge from '../kit/verdict-badge.svelte';
  import { checks, openCheck } from './api';
  import QuestionLine from './question-line.svelte';

  const { check }: { check: CheckRow } = $props();
  const passed = $derived(check.failures.length === 0);
  const id = $props.id();

  async function remove(): Promise<void> {
    if ((await checks.remove(check.id)).ok) toastWithUndo('Deleted the check.');
  }
</script>

<li>
  <VerdictBadge verdict={passed ? 'allow' : 'deny'} label={passed ? 'Holds' : 'Fails'} />
  <div class="grow">
    <a {id} href={askHref(check.question)}><QuestionLine question={check.question} /></a>
    <p class="muted">
      {#if passed}
        Expects <strong>{RESULT_WORDS[check.expected]}</strong>{check.details
          .map((detail) => `, ${detail}`)
          .join('')}.
      {/if}
      {check.note}
    </p>
    {#each check.failures as failure (failure)}<p class="failure">{failure}</p>{/each}
  </div>
  <button
    class="ghost icon no-print"
    aria-label="Edit the check"
    aria-describedby={id}
    title="Edit"
    onclick={() => openCheck(check.id)}
  >
    <Pencil />
  </button>
  <button
    class="ghost icon no-print"
    aria-label="Delete the check"
    aria-describedby={id}
    title="Delete"
    onclick={remove}
  >
    <Trash />
  </button>
</li>

<style>
  li {
    display: flex;
    align-items: start;
    gap: var(--space-1);
    padding: 10px var(--space-3);
    overflow-wrap: anywhere;
  }
  li:not(:first-child) {
    border-top: 1px solid var(--border);
  }
  li > :global(.tag) {
    width: 5.4em;
    margin-inline-end: var(--space-2);
  }
  a {
    color: inherit;
    text-decoration-color: var(--border-strong);
  }
  @container view (max-width: 480px) {
    li {
      flex-wrap: wrap;
      align-items: center;
    }
    li > :global(.tag) {
      margin-inline-end: auto;
    }
    .grow {
      order: 1;
      flex-basis: 100%;
    }
  }
  .failure {
    color: var(--deny);
  }
</style>
