<script lang="ts">
  import Pin from '@lucide/svelte/icons/pin';
  import type { QuestionText } from '../../model/question';
  import type { Answer } from '../../worker/features/ask';
  import { RESULT_WORDS } from '../ask/wording';
  import { openCheck } from './api';

  const { question, check }: { question: QuestionText; check: Answer['check'] } = $props();
  const failing = $derived(Boolean(check?.failures.length));
</script>

<button
  class={{ danger: failing }}
  title={check?.failures.join(' ') || check?.note}
  onclick={() => openCheck(check?.id ?? question)}
>
  <Pin fill={check ? 'currentColor' : 'none'} />
  {#if !check}Pin as check{:else if failing}Check fails{:else}Pinned as {RESULT_WORDS[
      check.expected ?? 'unknown'
    ]}{/if}
</button>
