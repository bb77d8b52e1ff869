import { hasContext, setContext } from 'svelte';

const DETACHED = Symbol();

/** Below the calling component, a decision is about another version than the open one, so its ids select nothing. */
export const detachNames = (): void => void setContext(DETACHED, true);
export const areNamesDetached = (): boolean => hasContext(DETACHED);
