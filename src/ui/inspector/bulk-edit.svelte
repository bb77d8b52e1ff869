<!-- @component Edits to several selected entities at once, each one undo step. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Trash from '@lucide/svelte/icons/trash';
  import type { Id } from '../../model/entity';
  import { ACCOUNT_PRINCIPALS } from '../../model/fields';
  import { formatCount } from '../../model/wording';
  import type { ChangeResult } from '../../worker/session';
  import { app, Query } from '../client';
  import { bulk, forms, toastWithUndo } from '../forms/api';
  import { openDelete, openGrant } from '../forms/open';
  import TagsInput from '../forms/tags-input.svelte';
  import EntityChip from '../kit/entity-chip.svelte';
  import EntityPicker from '../kit/entity-picker.svelte';
  import { explained } from './api';
  import Section from './section.svelte';

  const { ids }: { ids: readonly Id[] } = $props();
  const survey = new Query(() => bulk.survey(ids));
  const context = new Query(() => forms.context());
  const GRANTING = [
    ['grants', 'Grant privileges'],
    ['acl', 'Grant a permission level'],
  ] as const;

  const titled = (title: string, some: readonly Id[]): string =>
    some.length < ids.length ? `${title} · ${some.length} of ${ids.length}` : title;

  function apply(change: Promise<ChangeResult>): Promise<void> {
    const { revision } = app;
    return explained(change, () => app.revision !== revision && toastWithUndo());
  }
</script>

{#if survey.value}
  {const { selected, applicable } = $derived(survey.value)}
  {const { owner, tags, members } = $derived(applicable)}
  <div class="heading stack">
    <h2>{formatCount(selected.total)} selected</h2>
    <div>
      {#each selected.items as { id, type, name } (id)}<EntityChip {id} {type} {name} />{/each}
      {#if selected.total > selected.items.length}<span class="muted">and more</span>{/if}
    </div>
    <div class="row">
      {#each GRANTING.filter(([key]) => applicable[key].length > 0) as [key, label] (key)}
        <button class="small" onclick={() => openGrant(applicable[key], key)}>
          <Plus />{label}
        </button>
      {/each}
      <button class="small danger" onclick={() => openDelete(ids)}><Trash />Delete…</button>
    </div>
  </div>
  {#if owner.length > 0}
    <Section title={titled('Owner', owner)}>
      <EntityPicker
        label="New owner"
        placeholder="Hand them to…"
        types={ACCOUNT_PRINCIPALS}
        onpick={({ id }) => apply(bulk.setOwner(owner, id))}
      />
    </Section>
  {/if}
  {#if tags.length > 0}
    <Section title={titled('Tag', tags)}>
      <TagsInput
        value={[]}
        governed={context.value?.governedTags ?? []}
        onchange={([tag]) => tag && apply(bulk.tag(tags, tag))}
      />
    </Section>
  {/if}
  {#if members.length > 0}
    <Section title={titled('Membership', members)}>
      {#each [true, false] as joining (joining)}
        {const label = $derived(`${joining ? 'Add to' : 'Remove from'} a group or workspace`)}
        <EntityPicker
          {label}
          placeholder="{label}…"
          types={['group', 'workspace', 'localGroup']}
          except={members}
          editable
          onpick={({ id }) => apply(bulk.setMembership(members, id, joining))}
        />
      {/each}
    </Section>
  {/if}
{/if}

<style>
  .heading {
    --gap: var(--space-2);
    padding: var(--space-3) var(--space-4);
  }
</style>
