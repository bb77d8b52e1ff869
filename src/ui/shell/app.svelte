<script lang="ts">
  import '../kit/kit.css';
  import { untrack } from 'svelte';
  import { app } from '../client';
  import { dialogs } from '../kit/dialogs.svelte';
  import EmptyState from '../kit/empty-state.svelte';
  import '../kit/gestures';
  import Progress from '../kit/progress.svelte';
  import { highlight, selection } from '../kit/selection.svelte';
  import ToastHost from '../kit/toast-host.svelte';
  import { reportFailure } from '../kit/toasts.svelte';
  import Notices from '../notices/notices.svelte';
  import Tree from '../tree/tree.svelte';
  import { address, hrefOf } from './address.svelte';
  import { runShortcut } from './commands';
  import { contributed } from './contributions';
  import DropZone from './drop-zone.svelte';
  import Header from './header.svelte';
  import { layout } from './layout.svelte';
  import Lazy from './lazy.svelte';
  import SidePane from './side-pane.svelte';
  import { theme } from './theme';

  let main = $state<HTMLElement>();
  const scenarioId = $derived(app.scenarioId);

  $effect(() => {
    document.documentElement.dataset.theme = theme.value ?? 'system';
  });

  $effect(() => {
    document.title = [layout.view?.label, app.scenarioName, 'Grantlab'].filter(Boolean).join(' · ');
  });

  $effect(() => {
    if (layout.view && scenarioId) main?.scrollTo(0, 0);
  });

  // Going somewhere must show it, also where a pane covers the view.
  $effect(() => {
    if (address.params) untrack(() => layout.uncover());
  });

  $effect.pre(() => {
    if (!app.idSpace) return;
    selection.select();
    highlight.ids = [];
  });

  $effect.pre(() => {
    if (!scenarioId) return;
    // Questions mean nothing in another scenario.
    address.forget();
    // An entry that a lesson has marked for Back is now about this scenario.
    if (history.state?.scenario) history.replaceState({ scenario: scenarioId }, '');
  });
</script>

<svelte:window
  onkeydown={runShortcut}
  onerror={(event) => event instanceof ErrorEvent && event.error && reportFailure(event.error)}
  onunhandledrejection={({ reason }) => reportFailure(reason)}
/>

{#snippet parts(place: 'banners' | 'panels')}
  {#key scenarioId}
    {#each contributed(place).flat() as part (part)}{#if part.when()}<Lazy load={part.load} />{/if}{/each}
  {/key}
{/snippet}

<div class="app">
  <Header onskip={() => main?.focus()} />
  <section aria-label="Notices">
    <Notices />
    {#each contributed('notice') as Notice (Notice)}<Notice />{/each}
    {@render parts('banners')}
  </section>
  <div class="panes">
    {#if app.ready && layout.treeOpen}
      <SidePane side="left" label="Tree" inert={layout.treeCovered}>
        {#key scenarioId}<Tree />{/key}
      </SidePane>
    {/if}
    <main bind:this={main} tabindex="-1" inert={layout.covered}>
      {#if !layout.view}
        <h1 class="sr-only">Grantlab</h1>
        <EmptyState title="There is no such view">
          <a href={hrefOf('ask')}>Ask a question instead</a>
        </EmptyState>
      {:else if app.ready}
        {@render parts('panels')}
        {const load = $derived(layout.view.load)}
        {#key load}<Lazy {load} />{/key}
      {:else}
        <div class="page"><Progress label="Opening the scenario…" /></div>
      {/if}
    </main>
    {#if layout.inspectorOpen}
      <SidePane side="right" label="Inspector">
        <Lazy load={() => import('../inspector/inspector-pane.svelte')} />
      </SidePane>
    {/if}
  </div>
</div>

{#each dialogs.list as opened (opened)}<opened.component {...opened.props} />{/each}
<ToastHost />
<DropZone />

<style>
  @media screen {
    .app {
      display: flex;
      flex-direction: column;
      height: 100dvh;
    }
    .panes {
      position: relative;
      display: flex;
      flex: 1;
      min-height: 0;
    }
    main {
      position: relative;
      flex: 1;
      min-width: 0;
      overflow: auto;
      outline: 0;
    }
  }
  main {
    container: view / inline-size;
  }
</style>
