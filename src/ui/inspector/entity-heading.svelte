<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import Move from '@lucide/svelte/icons/folder-input';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Plus from '@lucide/svelte/icons/plus';
  import Trash from '@lucide/svelte/icons/trash';
  import { TYPE_MEANINGS } from '../../reference/glossary';
  import { ACCOUNT, ACCOUNT_USERS } from '../../model/entity';
  import { capitalised } from '../../model/wording';
  import { TYPES } from '../../model/types';
  import type { Inspected } from '../../worker/features/inspector';
  import { openCreate, openDelete, openEdit } from '../forms/open';
  import { available } from '../kit/action';
  import { isFocusAdrift } from '../kit/focus';
  import Menu from '../kit/menu.svelte';
  import { selection } from '../kit/selection.svelte';
  import { attempt } from '../kit/toasts.svelte';
  import { copyText } from '../kit/transfer';
  import TypeIcon from '../kit/type-icon.svelte';
  import { contributed } from '../shell/contributions';
  import { askAbout } from './ask-about';

  const { subject, title, trail, form, context, creatable }: Inspected = $props();
  const { id, type } = $derived(subject);
  const actions = $derived(
    available([askAbout, ...contributed('inspectorActions')].flatMap((actionsFor) => actionsFor(subject))),
  );
  const changeable = (): boolean => !context.builtIn;
  const more = $derived([
    {
      label: 'Rename…',
      icon: Pencil,
      when: () => changeable() && !TYPES[type].nameless,
      run: () => openEdit(id),
    },
    {
      label: 'Move…',
      icon: Move,
      when: () => changeable() && form.parent !== ACCOUNT,
      run: () => openEdit(id),
    },
    { label: 'Copy the full name', icon: Copy, run: () => copyText(subject.name) },
    { label: 'Delete…', icon: Trash, danger: true, when: changeable, run: () => openDelete([id]) },
  ]);

  /** The link or dialog that led here is gone, and the focus with it. */
  function catchFocus(heading: HTMLElement): void {
    if (isFocusAdrift()) heading.focus();
  }
</script>

<div class="heading stack">
  <p class="muted">
    {capitalised(TYPES[type].label)}
    {#if trail.length > 0}in{/if}
    {#each trail.slice(-6) as step, index (step.id)}
      {index > 0 ? ' › ' : ''}<button class="link" onclick={() => selection.select(step.id)}>
        <bdi>{step.name}</bdi>
      </button>
    {/each}
    {#if context.builtIn && id !== ACCOUNT}<span class="tag">built in</span>{/if}
    {#if form.fields.unknown?.includes('type')}<span class="tag unknown">type is a guess</span>{/if}
  </p>
  <h2 tabindex="-1" {@attach catchFocus}><TypeIcon {type} /> <bdi>{title}</bdi></h2>
  {#if form.fields.comment}<p>{form.fields.comment}</p>{/if}
  <small class="muted">
    {id === ACCOUNT_USERS ? 'Every user and service principal is in this group.' : TYPE_MEANINGS[type]}
  </small>
  <div class="row">
    <button class="small" title="Edit, rename or move (E)" onclick={() => openEdit(id)}>
      <Pencil />Edit
    </button>
    {#if creatable.length > 0}
      <button class="small" onclick={() => openCreate({ parent: id, types: creatable })}>
        <Plus />New inside
      </button>
    {/if}
    {#each actions as action (action.label)}
      <button class="small" onclick={() => attempt(action.run)}>
        {#if action.icon}<action.icon />{/if}{action.label}
      </button>
    {/each}
    <Menu label="More actions" class="small icon" groups={[more]}><Ellipsis /></Menu>
  </div>
</div>

<style>
  .heading {
    --gap: var(--space-1);
    padding: var(--space-3) var(--space-4);
    overflow-wrap: anywhere;
  }
  p:first-child {
    padding-inline-end: var(--space-5);
  }
  h2 {
    display: flex;
    align-items: baseline;
    gap: 6px;
    font-size: var(--text-xl);
    outline: 0;
  }
  h2 :global(svg) {
    translate: 0 0.2em;
  }
  .row {
    gap: var(--space-1);
    margin-top: var(--space-2);
  }
</style>
