<!-- @component Gives a principal one kind of access to an object, by the least grants. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Box } from '../../analysis/map/picture';
  import type { ActionKind } from '../../model/action-names';
  import { ASKABLE_TYPES } from '../../model/question';
  import { capitalised } from '../../model/wording';
  import BreakList from '../advice/break-list.svelte';
  import { app, Query } from '../client';
  import Dialog from '../kit/dialog.svelte';
  import EntityPicker from '../kit/entity-picker.svelte';
  import { reported } from '../what-if/draft-actions';
  import Waiting from '../what-if/waiting.svelte';
  import { map } from './api';

  type End = Pick<Box, 'id' | 'name' | 'type'>;

  const given: { who?: End; target?: End; onclose: () => void } = $props();
  let who = $state.raw(untrack(() => given.who));
  let target = $state.raw(untrack(() => given.target));
  let wanted = $state<ActionKind>();
  const offers = new Query(
    () => who?.id !== undefined && target?.id !== undefined && map.grantOffers(who.id, target.id),
  );
  const offer = $derived(
    [wanted, 'read', 'run'].map((kind) => offers.value?.find((each) => each.kind === kind)).find(Boolean) ??
      offers.value?.[0],
  );
  const isReady = $derived(!offers.loading && Boolean(offer?.changes.length));

  const breaks = new Query(
    () =>
      isReady &&
      offer &&
      who?.id !== undefined &&
      target?.id !== undefined &&
      map.grantBreaks(who.id, target.id, offer.kind),
  );

  async function grant(inDraft: boolean): Promise<void> {
    if (who?.id === undefined || target?.id === undefined || !offer || !isReady) return;
    if (await reported(map.grant(who.id, target.id, offer.kind, inDraft), offer.title)) given.onclose();
  }
</script>

<Dialog title="Grant access" onclose={given.onclose} onsubmit={() => grant(false)}>
  <div class="ends">
    <div class="field">
      <span>To</span>
      <EntityPicker
        label="To"
        text={who?.name}
        type={who?.type}
        types={['group', 'servicePrincipal', 'user']}
        onpick={(found) => (who = found)}
      />
    </div>
    <div class="field">
      <span>On</span>
      <EntityPicker
        label="On"
        text={target?.name}
        type={target?.type}
        types={ASKABLE_TYPES}
        onpick={(found) => (target = found)}
      />
    </div>
  </div>
  {#if offer}
    <fieldset class="row">
      <legend>Access</legend>
      {#each offers.value ?? [] as { kind, word } (kind)}
        <label>
          <input
            type="radio"
            name="kind"
            checked={kind === offer.kind}
            onchange={() => (wanted = kind)}
          />{capitalised(word)}
        </label>
      {/each}
    </fieldset>
    <div class="stack" aria-live="polite">
      {#if offer.refusal}<p class="notice deny">{offer.refusal}</p>
      {:else if offer.changes.length === 0}<p class="notice">They hold all that this takes already.</p>
      {:else}<ul aria-label="Changes">
          {#each offer.changes as change (change)}<li>{change}</li>{/each}
        </ul>{/if}
      <Waiting query={breaks} label="Looking for what it breaks…">
        {#if breaks.value?.total && !breaks.loading}<div class="notice deny">
            <BreakList breaks={breaks.value} label="What it breaks" />
          </div>{/if}
      </Waiting>
      {#if offer.obstacle}<p class="notice unknown">It will not work yet: {offer.obstacle}.</p>{/if}
    </div>
  {:else if offers.error}<p class="notice deny" role="alert">{offers.error}</p>{/if}
  {#snippet footer()}
    {#if !app.draft}<button type="button" disabled={!isReady} onclick={() => grant(true)}>
        Try in a draft
      </button>{/if}
    <button class="primary" disabled={!isReady}>Grant</button>
  {/snippet}
</Dialog>

<style>
  .ends {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(200px, 1fr));
    gap: var(--space-3);
  }
  fieldset {
    column-gap: var(--space-4);
  }
</style>
