<!-- @component The map with its controls. A large estate shows a sketch until all its lines are known. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { untrack } from 'svelte';
  import { MAP_KINDS } from '../../analysis/map/kinds';
  import type { Box, MapLine, Picture } from '../../analysis/map/picture';
  import { ASKABLE_TYPES } from '../../model/question';
  import { Refusal } from '../../model/refusal';
  import { app, Query } from '../client';
  import AsOf from '../import/as-of.svelte';
  import NothingYet from '../import/nothing-yet.svelte';
  import { openDialog } from '../kit/dialogs.svelte';
  import EntityPicker from '../kit/entity-picker.svelte';
  import Menu from '../kit/menu.svelte';
  import { selection } from '../kit/selection.svelte';
  import Waiting from '../what-if/waiting.svelte';
  import { map } from './api';
  import { layOut } from './layout';
  import { KIND_LOOKS, targetText } from './looks';
  import MapCanvas from './map-canvas.svelte';
  import MapDetails from './map-details.svelte';
  import { stateFor } from './map-state.svelte';
  import MapSummary from './map-summary.svelte';
  import { ranksFor } from './order';
  import { savePicture } from './save-picture';

  const looking = stateFor(app.idSpace);
  const first = new Query(() => map.picture(looking.view, true));
  const whole = new Query(
    () =>
      !first.loading &&
      first.value?.isSketch &&
      map.picture(
        untrack(() => looking.view),
        false,
      ),
  );
  // The latest to arrive, which stays while the next is worked out.
  let picture = $derived(first.value);
  $effect(() => {
    if (whole.value) picture = whole.value;
  });

  let room = $state(0);
  let svg = $state<SVGSVGElement>();
  // The first whole picture settles the order, so that boxes stay in place through every grant.
  let settled: ReadonlyMap<string, number> | undefined;
  function ranksOf(shown: Picture): ReadonlyMap<string, number> {
    const ranks = settled ?? ranksFor(shown);
    if (!shown.isSketch) settled = ranks;
    return ranks;
  }
  const layout = $derived(picture && room > 0 ? layOut(picture, ranksOf(picture), room) : undefined);
  const chosen = $derived(
    layout?.placed.find(({ box }) => box.key === looking.chosen || box.id === (looking.chosen ?? NaN)),
  );

  // The map follows the tree.
  $effect(() => {
    const { id } = selection;
    if (id !== undefined) untrack(() => chosen?.box.id === id || looking.find(id));
  });

  const nameOf = (key?: string): string | undefined =>
    layout?.placed.find(({ box }) => box.key === key)?.box.name;
  const onopen = (line: MapLine): Promise<void> =>
    openDialog(() => import('./line-dialog.svelte'), {
      view: looking.view,
      line,
      title: `${nameOf(line.from) ?? 'Others'} → ${targetText(line, nameOf(line.to))}`,
    });
  const ongrant = (who?: Box, target?: Box): Promise<void> =>
    openDialog(() => import('./grant-dialog.svelte'), { who, target });

  const saving = (['svg', 'png'] as const).map((format) => ({
    label: `Save as ${format.toUpperCase()}`,
    run() {
      if (first.loading || picture?.isSketch)
        throw new Refusal('The map is not fully drawn, so its picture would leave out access.');
      return svg && savePicture(svg, format);
    },
  }));
</script>

{#if picture && picture.who.length + picture.where.length === 0}
  <NothingYet>Here you see every group, catalog and workspace, and the access between them.</NothingYet>
{:else}
  <div class="row no-print">
    <div class="find">
      <EntityPicker
        label="Find on the map"
        placeholder="Find on the map"
        types={['user', 'servicePrincipal', 'group', 'localGroup', ...ASKABLE_TYPES]}
        onpick={({ id }) => looking.find(id)}
      />
    </div>
    <div class="row kinds" role="group" aria-label="Kinds of access">
      {#each MAP_KINDS as kind (kind)}
        {const { word, meaning, colour } = $derived(KIND_LOOKS[kind])}
        <button
          class="small"
          title={meaning}
          aria-pressed={looking.view.kinds.includes(kind)}
          style:--hue="var(--{colour})"
          onclick={() => looking.switchKind(kind)}
        >
          {word}
        </button>
      {/each}
    </div>
    {#if looking.isUnfolded}<button class="ghost" onclick={() => looking.fold()}>
        Back to the overview
      </button>{/if}
    <div class="grow">
      <Waiting
        query={first.loading || first.error ? first : whole}
        label={picture && !first.loading ? 'Adding lines…' : 'Drawing…'}
      />
    </div>
    <Menu label="Save picture" groups={[saving]}>Save picture<ChevronDown /></Menu>
  </div>
  <div class={['map', { outdated: first.isSlow }]}>
    <div class="card paper" bind:clientWidth={room} aria-busy={first.loading || whole.loading}>
      {#if picture && layout}<MapCanvas
          {picture}
          {layout}
          {looking}
          {chosen}
          bind:svg
          {onopen}
          {ongrant}
        />{/if}
    </div>
    {#if picture && layout}
      <section class={['stack no-print', { card: chosen }]} aria-label="About the map">
        {#if chosen}<MapDetails {picture} {layout} {looking} {chosen} {onopen} {ongrant} />
        {:else}<MapSummary {picture} {layout} {onopen} />{/if}
      </section>
    {/if}
  </div>
  <AsOf />
{/if}

<style>
  .outdated {
    opacity: 0.4;
  }
  .find {
    width: 220px;
  }
  .kinds {
    gap: var(--space-1);
  }
  .kinds button {
    border-color: transparent;
    border-radius: 12px;
    background: none;
    color: var(--muted);
    text-decoration: line-through;
  }
  .kinds [aria-pressed='true'] {
    border-color: var(--border);
    background: var(--surface);
    color: var(--hue);
    text-decoration: none;
  }
  .map {
    display: flex;
    flex-direction: column;
    gap: var(--space-4);
  }
  .paper {
    min-height: 120px;
    padding: 0;
    overflow-x: auto;
  }
  section.card {
    position: sticky;
    bottom: var(--space-2);
    max-height: 38dvh;
    padding: var(--space-3);
    overflow-y: auto;
    box-shadow: var(--shadow);
  }

  @container view (min-width: 1020px) {
    .map {
      display: grid;
      grid-template-columns: minmax(0, 1fr) 236px;
      align-items: start;
      /* On a wide screen the words move out into the margin. */
      margin-inline-end: calc(-1 * clamp(0px, (100cqw - var(--page)) / 2, 252px));
    }
    section.card {
      top: var(--space-2);
      max-height: 76dvh;
      box-shadow: none;
    }
  }
</style>
