<script lang="ts">
  import type { Id } from '../../model/entity';
  import type { Page } from '../../model/page';
  import { Refusal } from '../../model/refusal';
  import { TYPES } from '../../model/types';
  import { formatCount } from '../../model/wording';
  import type { Dependent } from '../../worker/features/forms';
  import { Query } from '../client';
  import AndMore from '../kit/and-more.svelte';
  import Dialog from '../kit/dialog.svelte';
  import EntityChip from '../kit/entity-chip.svelte';
  import { selection } from '../kit/selection.svelte';
  import { attempt } from '../kit/toasts.svelte';
  import VirtualList from '../kit/virtual-list.svelte';
  import { forms, refusalOf, toastWithUndo } from './api';

  const { ids, onclose }: { ids: readonly Id[]; onclose: () => void } = $props();
  const preview = new Query(() => forms.previewDeletion(ids));

  async function remove(subject: string): Promise<void> {
    const removal = forms.remove(ids);
    onclose();
    const refusal = refusalOf(await removal);
    if (refusal) throw new Refusal(refusal);
    selection.select();
    toastWithUndo(`Deleted ${subject}`);
  }
</script>

{#snippet dependents(heading: string, label: string, page: Page<Dependent>)}
  {#if page.total > 0}
    <h3>{heading}</h3>
    <VirtualList {label} items={page.items} maxHeight="240px">
      {#snippet row({ entity, field, target })}
        <div class="row">
          <EntityChip type={entity.type} name={entity.name} /><span class="muted">{field}: {target}</span>
        </div>
      {/snippet}
    </VirtualList>
    <AndMore {page} />
  {/if}
{/snippet}

{#if preview.value}
  {const { subject, inside, mentions, dangling, problems } = $derived(preview.value)}
  <Dialog title="Delete {subject}?" {onclose} onsubmit={() => attempt(() => remove(subject))}>
    {#each problems.slice(0, 3) as problem (problem)}<p class="notice deny">{problem.message}</p>{/each}
    {#if inside.length > 0}
      <h3>Deleted with it</h3>
      {#each inside as { items, total } (items[0]?.type)}
        <div class="row">
          <span class="tag">{formatCount(total)} × {TYPES[items[0]!.type].label}</span>
          {#each items as { id, type, name } (id)}<EntityChip {type} {name} />{/each}
          {#if total > items.length}<span class="muted">and more</span>{/if}
        </div>
      {/each}
    {/if}
    {@render dependents('These go on naming it, and may stop working', 'Left naming it', dangling)}
    {@render dependents('These stay, but lose their link to it', 'Dependents', mentions)}
    {#if inside.length + mentions.total + dangling.total + problems.length === 0}
      <p>Nothing else in this scenario depends on it.</p>
    {/if}
    {#snippet footer()}
      <small class="grow muted">You can undo this.</small>
      <button type="button" onclick={onclose}>Cancel</button>
      <!-- svelte-ignore a11y_autofocus -->
      <button autofocus class="primary danger" disabled={problems.length > 0}>Delete</button>
    {/snippet}
  </Dialog>
{:else if preview.error}
  <Dialog title="Nothing to delete" size="small" {onclose}><p>{preview.error}</p></Dialog>
{/if}
