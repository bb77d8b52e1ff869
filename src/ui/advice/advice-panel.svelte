<!-- @component What to do about an answer: fix a denial, or take an allow away. -->
<script lang="ts">
  import { LESSON_SLOT } from '../../lessons/lesson';
  import type { Result } from '../../model/entity';
  import type { QuestionText } from '../../model/question';
  import { app } from '../client';
  import Escalation from './escalation.svelte';
  import FixIt from './fix-it.svelte';
  import TakeAway from './take-away.svelte';

  const { question: given, result }: { question: QuestionText; result: Result } = $props();
  const TITLES = { deny: 'Fix it', unknown: 'Make it certain', allow: 'Take it away' };
  const id = $props.id();
  // An equal question in a new object must not start the searches again, or close what the user has opened.
  const written = $derived(JSON.stringify(given));
  const question = $derived(JSON.parse(written) as QuestionText);
  let revealedIn = $state<string>();
  const hidden = $derived(app.scenarioId.startsWith(LESSON_SLOT) && revealedIn !== app.scenarioId);
</script>

<section class={['card stack', { 'no-print': hidden }]} aria-labelledby={id}>
  <h2 {id}>{TITLES[result]}</h2>
  {#if hidden}
    <div>
      <button onclick={() => (revealedIn = app.scenarioId)}>
        Show it, although it gives the lesson away
      </button>
    </div>
  {:else}
    {#key written}
      {#if result === 'allow'}
        <TakeAway {question} />
      {:else}
        <FixIt {question} />
        {#if result === 'deny' && !question.who.startsWith('recipient:')}<Escalation {question} />{/if}
      {/if}
    {/key}
  {/if}
</section>
