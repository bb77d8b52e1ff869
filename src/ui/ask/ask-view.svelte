<script lang="ts">
  import Clipboard from '@lucide/svelte/icons/clipboard-paste';
  import MessageCircle from '@lucide/svelte/icons/message-circle-question-mark';
  import { untrack } from 'svelte';
  import type { OpenQuestion } from '../../analysis/open-question';
  import { app, feature, Query } from '../client';
  import EmptyState from '../kit/empty-state.svelte';
  import { scrollBackTo } from '../kit/scroll';
  import { address } from '../shell/address.svelte';
  import { pasteError } from '../sql/dialogs';
  import Answer from './answer.svelte';
  import CircumstanceFields from './circumstance-fields.svelte';
  import { askHref, questionIn, questionParams } from './question-address';
  import { revise } from './question-editor';
  import QuestionField from './question-field.svelte';
  import Sentence from './sentence.svelte';

  const api = feature<typeof import('../../worker/features/ask')>('ask');
  const BLANK = askHref({});
  /** Stepping changes the address too, and must not ask again. */
  const href = $derived(askHref(questionIn(address.params)));
  /** What a blank address was first answered with, by scenario. An edit must not swap in another question's verdict. */
  const opening: Record<string, OpenQuestion | undefined> = {};
  const asked = new Query(async () => {
    const [from, id] = [href, app.scenarioId];
    const reply = await api.ask((from === BLANK && opening[id]) || untrack(() => questionIn(address.params)));
    if (from === BLANK && reply.answer) opening[id] = reply.text;
    return { from, ...reply };
  });

  // After a rename the address follows. A blank address stays.
  $effect(() => {
    const { from, text = {} } = asked.value ?? {};
    untrack(() => {
      if (address.view === 'ask' && from === href && from !== BLANK && askHref(text) !== from)
        address.go('ask', { ...questionParams(text), step: address.params.step }, { replace: true });
    });
  });

  let page = $state<HTMLElement>();
  $effect(() => {
    if (href) scrollBackTo(page);
  });

  function onchange(change: OpenQuestion): void {
    const current = (): OpenQuestion =>
      href === BLANK ? (asked.value?.text ?? {}) : questionIn(address.params);
    revise(current, change, (question) => address.go('ask', questionParams(question)), 'one');
  }
</script>

<div class="page" bind:this={page}>
  <h1 class="sr-only">Ask</h1>
  {#if asked.value}
    {const { text: question, form, answer, wanted, problem } = $derived(asked.value)}
    {const common = $derived({ question, onchange })}
    <Sentence>
      <QuestionField
        {...common}
        field="who"
        label="Principal"
        word="Can"
        value={question.who}
        type={form.whoType}
        placeholder="a principal"
      />
      <QuestionField
        {...common}
        field="action"
        label="Action"
        value={question.action}
        placeholder="do what"
      />
      <QuestionField
        {...common}
        field="object"
        label="Object"
        word={form.link}
        value={question.object}
        placeholder="an object or cloud path"
      />
      <CircumstanceFields {...common} {form} />
      <span class="muted mark" aria-hidden="true">?</span>
      <button class="ghost small paste no-print" onclick={pasteError}><Clipboard /> Paste an error</button>
    </Sentence>
    {#if answer}
      <Answer {answer} />
    {:else if problem}
      <p class="notice unknown" role="alert"><strong>This cannot be asked.</strong> {problem}</p>
    {:else}
      <EmptyState icon={MessageCircle} title="Choose {wanted}">
        The answer appears here with every step that leads to it, and follows each change that you make to the
        scenario.
      </EmptyState>
    {/if}
  {:else if asked.error}
    <p class="notice deny" role="alert">{asked.error}</p>
  {/if}
</div>

<style>
  /* It takes no room, so that it never wraps onto a line of its own. */
  .mark {
    width: 0;
    margin-inline-start: calc(-1 * var(--space-2));
    text-indent: var(--space-1);
  }
  .paste {
    margin-inline-start: auto;
    color: var(--muted);
  }
</style>
