<script lang="ts">
  import Users from '@lucide/svelte/icons/users';
  import type { Component } from 'svelte';
  import { listed } from '../../model/wording';
  import { questionIn } from '../ask/question-address';
  import { app, Query } from '../client';
  import NothingYet from '../import/nothing-yet.svelte';
  import EmptyState from '../kit/empty-state.svelte';
  import Tabs from '../kit/tabs.svelte';
  import { address } from '../shell/address.svelte';
  import Lazy from '../shell/lazy.svelte';
  import { access } from './api';
  import SurveyResults from './survey-results.svelte';
  import SurveySentence from './survey-sentence.svelte';

  const TABS = [
    { value: 'who', label: 'Who can' },
    { value: 'what', label: 'What can' },
    { value: 'grid', label: 'Grid' },
    { value: 'map', label: 'Map' },
  ];
  const loadMap = (): Promise<{ default: Component }> => import('../map/map-pane.svelte');
  const loadRoles = (): Promise<{ default: Component }> => import('../design/role-matrix.svelte');
  /** `two` is What can, asked for with a second principal. */
  const named = $derived(address.params.tab === 'two' ? 'what' : address.params.tab);
  const tab = $derived(TABS.find(({ value }) => value === named)?.value ?? 'who');

  // The tab and the question are shown together with the setting that was worked out for them.
  const shown = new Query(async () => {
    if (tab === 'map') return undefined;
    const [forTab, asked] = [tab, questionIn(address.params)];
    const { other } = address.params;
    const names = forTab === 'what' ? [asked.who, ...(other ? [other] : [])] : [];
    const needsAction = names.length === 0;
    const [renamed, { usualAction, wanted, ...rest }] = await Promise.all([
      access.renamed({ ...asked, other }),
      access.setting(asked, needsAction, Boolean(address.params.tag)),
    ]);
    if (Object.keys(renamed).length > 0 && address.view === 'access') address.set(renamed, { replace: true });
    return {
      ...rest,
      tab: forTab,
      question: needsAction ? { action: usualAction, ...asked } : asked,
      names: names.filter((name) => name !== undefined),
      wanted: [...(forTab === 'what' && !asked.who ? ['a principal'] : []), ...wanted],
    };
  });
</script>

<div class="page">
  <h1 class="sr-only">Access</h1>
  <Tabs label="Access views" tabs={TABS} value={tab} onchange={(tab) => address.set({ tab })}>
    {#if tab === 'map'}
      {#key app.idSpace}<Lazy load={loadMap} />{/key}
    {:else if shown.value?.isBlank}
      <NothingYet>Here you see who can reach each table, job and folder, and how.</NothingYet>
    {:else if shown.value}
      {const { tab, question, form, names, trail, untagged, wanted, isDesign } = $derived(shown.value)}
      {const { roles, action, object, who } = $derived(address.params)}
      {const isRoles = $derived(tab === 'grid' && Boolean(roles || (isDesign && !action && !object && !who)))}
      <div class="stack">
        {#if tab === 'grid'}
          <div class="row no-print" role="group" aria-label="Cells">
            <button
              class="small"
              aria-pressed={!isRoles}
              onclick={() => address.set({ roles: undefined, action: question.action })}
            >
              Ask one action
            </button>
            <button class="small" aria-pressed={isRoles} onclick={() => address.set({ roles: 'edit' })}>
              Edit roles
            </button>
          </div>
        {/if}
        {#if !isRoles}<SurveySentence {tab} {question} {form} />{/if}
        {#if isRoles}{#key app.idSpace}<Lazy load={loadRoles} />{/key}
        {:else if wanted.length > 0}
          <EmptyState icon={Users} title="Choose {listed(wanted)}">
            Each answer says how it comes about, and opens its steps.
          </EmptyState>
        {:else}
          <SurveyResults
            {tab}
            {question}
            {names}
            {trail}
            {untagged}
            anyWorkspace={!question.workspace && form.workspace !== undefined && !form.workspace.sole}
          />
        {/if}
      </div>
    {:else if shown.error}<p class="notice deny" role="alert">{shown.error}</p>{/if}
  </Tabs>
</div>
