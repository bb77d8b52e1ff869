import { packLink } from '../../formats/share/link';
import type { Session } from '../session';

export const link = async ({ scenario }: Session, address: string): Promise<{ packed?: string }> => ({
  packed: await packLink(scenario, address),
});
