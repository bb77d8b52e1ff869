<!-- @component A round of drills. The answers so far are in the address, so a reload or Back finds them. -->
<script lang="ts">
  import LinkIcon from '@lucide/svelte/icons/link';
  import { hashOf } from '../../../lessons/drills/dice';
  import type { Drill } from '../../../lessons/drills/drill';
  import { topicOf } from '../../../lessons/drills/topics';
  import { Query } from '../../client';
  import Progress from '../../kit/progress.svelte';
  import { attempt } from '../../kit/toasts.svelte';
  import { copyText } from '../../kit/transfer';
  import { absoluteHref, address } from '../../shell/address.svelte';
  import { drills } from '../api';
  import { roundLeft, startScratch } from '../open-lesson';
  import { progress } from '../progress.svelte';
  import DrillCard from './drill-card.svelte';
  import RoundEnd from './round-end.svelte';
  import type { RoundPlan } from './rounds';

  const { round }: { round: RoundPlan } = $props();
  const { seed, kind, causes } = $derived(round);
  const TITLES = { practice: 'Practice', placement: 'Placement', scenario: 'The open scenario' };
  const made = new Query(() =>
    kind === 'scenario' ? drills.roundFromScenario(seed) : drills.round(seed, causes),
  );
  /** An edit changes the questions on the open scenario, and answers count only for those that they were given to. */
  const edition = $derived(
    kind === 'scenario'
      ? hashOf(
          JSON.stringify(
            made.value?.map(({ question, options, answer }) => [question, options, answer]) ?? [],
          ),
        ).toString(36)
      : undefined,
  );
  const answers = $derived(
    (address.params.edition === edition && address.params.answers?.split(' ').map(Number)) || [],
  );
  const at = $derived(Math.min(Math.max(0, Math.trunc(Number(address.params.at)) || 0), answers.length));

  /** In a placement round, a topic's second drill follows only a right answer to its first. */
  const UNASKED = -1;
  const next = $derived(at + (answers[at + 1] === UNASKED ? 2 : 1));

  function answer({ cause, answer: right }: Drill, chosen: number): void {
    if (answers[at] !== undefined) return;
    if (cause) progress.attempted(cause, chosen === right);
    const isFirst = at % 2 === 0;
    const isSettled = kind === 'placement' && (!isFirst || chosen !== right);
    if (cause && isSettled) progress.placed(topicOf(cause), chosen === right);
    address.set(
      {
        answers: [...answers, chosen, ...(isSettled && isFirst ? [UNASKED] : [])].join(' '),
        at: String(at),
        edition,
      },
      { replace: true },
    );
  }

  const positionIn = (total: number): string =>
    kind === 'placement' ? `topic ${Math.floor(at / 2) + 1} of ${total / 2}` : `${at + 1} of ${total}`;

  async function toWorkbench({ cause }: Drill): Promise<void> {
    roundLeft.value = location.hash;
    if (cause) await startScratch('drill', await drills.asLesson(seed, at, cause));
  }

  async function copyLink(): Promise<void> {
    const link = absoluteHref('learn', {
      ...address.params,
      answers: undefined,
      at: undefined,
      edition: undefined,
    });
    const who = kind === 'scenario' ? 'Whoever has this scenario open' : 'Everyone';
    await copyText(link, `Link copied. ${who} gets the same drills from it.`);
  }
</script>

{#if made.error}
  <p class="notice deny" role="alert">{made.error}</p>
{:else if !made.value}
  <Progress label="Making the drills…" />
{:else}
  {const all = $derived(made.value)}
  {const drill = $derived(all[at])}
  <div class="row">
    <p class="eyebrow">{TITLES[kind]}{drill && ` · ${positionIn(all.length)}`}</p>
    <progress class="grow" aria-label="Drills answered" value={answers.length} max={all.length}></progress>
    <button class="ghost small" onclick={copyLink}><LinkIcon />Copy a link to this round</button>
  </div>
  {#if drill}
    {#key at}
      <DrillCard {drill} chosen={answers[at]} onanswer={(chosen) => answer(drill, chosen)}>
        <button
          class="primary"
          {@attach (button) => button.focus({ preventScroll: true })}
          onclick={() => address.set({ at: String(next) }, { replace: true })}
        >
          {next < all.length ? 'Next drill' : 'See the result'}
        </button>
        {#if kind !== 'scenario'}<button onclick={() => attempt(() => toWorkbench(drill))}>
            Fix it in the workbench
          </button>{/if}
      </DrillCard>
    {/key}
  {:else}
    <RoundEnd
      {kind}
      results={all.map((each, index) => ({ drill: each, isRight: answers[index] === each.answer }))}
    />
  {/if}
{/if}
