<!-- @component A verdict as a shape and a word, never colour alone. `compact` keeps the word for screen readers. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/circle-check';
  import Question from '@lucide/svelte/icons/circle-question-mark';
  import Cross from '@lucide/svelte/icons/circle-x';

  const LOOKS = {
    allow: { icon: Check, word: 'Allowed' },
    deny: { icon: Cross, word: 'Denied' },
    unknown: { icon: Question, word: 'Unknown' },
  };

  interface Props {
    verdict: keyof typeof LOOKS;
    label?: string;
    compact?: boolean;
    large?: boolean;
  }

  const { verdict, label, compact, large }: Props = $props();
  const look = $derived(LOOKS[verdict]);
</script>

<span class={[`tag ${verdict}`, { large, compact }]}>
  <look.icon />
  <span class={{ 'sr-only': compact }}>{label ?? look.word}</span>
</span>

<style>
  .tag {
    position: relative;
    flex: none;
    font-weight: 600;
    white-space: nowrap;
  }
  .large {
    gap: 6px;
    padding: var(--space-1) 10px;
    border-radius: var(--radius);
    font-size: var(--text-lg);
  }
  .compact {
    padding: 0;
    background: none;
    font-size: inherit;
  }
</style>
