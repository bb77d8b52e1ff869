import { execSync } from 'node:child_process';
import { launchOptions } from './browser';

if (!launchOptions.executablePath) execSync('npx playwright install chromium', { stdio: 'inherit' });
