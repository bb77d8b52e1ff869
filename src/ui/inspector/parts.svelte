<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import type { EntityType, Id } from '../../model/entity';
  import { aLabel } from '../../model/types';
  import { pluralHeading } from '../../worker/browse/labels';
  import { Query } from '../client';
  import { openCreate } from '../forms/open';

  import ShowMore from '../forms/show-more.svelte';
  import EntityChip from '../kit/entity-chip.svelte';
  import { inspector } from './api';
  import Section from './section.svelte';

  const { parent, type }: { parent: Id; type: EntityType } = $props();
  let limit = $state(12);
  const parts = new Query(() => inspector.parts(parent, type, limit));
</script>

<Section title={pluralHeading(type)} count={parts.value?.total}>
  {#snippet tools()}
    <button
      class="small ghost"
      aria-label="Add {aLabel(type)}"
      onclick={() => openCreate({ parent, types: [type] })}
    >
      <Plus />Add
    </button>
  {/snippet}
  {#if parts.value?.total}
    <ul class="plain-list">
      {#each parts.value.items as { id, name, note } (id)}
        <li class="row">
          <EntityChip {id} {type} {name} /><small class="muted">{note}</small>
        </li>
      {/each}
    </ul>
    <ShowMore page={parts.value} bind:limit />
  {/if}
</Section>
