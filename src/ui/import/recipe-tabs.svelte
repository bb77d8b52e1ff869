<script lang="ts">
  import CodeBlock from '../kit/code-block.svelte';
  import Tabs from '../kit/tabs.svelte';
  import { RECIPES } from './recipes';

  type Key = keyof typeof RECIPES;
  const tabs = (Object.keys(RECIPES) as Key[]).map((value) => ({ value, label: RECIPES[value].title }));
  let value = $state<Key>('catalog');
  const recipe = $derived(RECIPES[value]);
</script>

<Tabs label="What to export" {tabs} bind:value>
  <p><strong>Who should run it:</strong> {recipe.who}</p>
  <p class="muted">{recipe.how}</p>
  <CodeBlock code={recipe.code} label="commands for {recipe.title}" />
</Tabs>
