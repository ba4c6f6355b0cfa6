import { buildApp } from '#main/launch/buildApp.ts';

export default buildApp;
