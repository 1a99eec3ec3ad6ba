import 'reflect-metadata';
import { setFlagsFromString } from 'node:v8';
import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { AppModule } from './app.module.js';
import { operatorKeyFile, RootSecrets } from './platform/config/root-secrets.js';
import type { Settings } from './platform/config/settings.js';
import { Storage } from './platform/database/storage.js';
import { log } from './platform/observing/log.js';
import { PlatformModule } from './platform/platform.module.js';
import { HttpServer } from './server/http-server.js';
import { serveOpenApi } from './server/openapi.js';

export interface RunningServer {
  stop(): Promise<void>;
}

export async function startServer(settings: Settings): Promise<RunningServer> {
  log.level = settings.logLevel;
  // On a large machine V8 lets a heap reach four times its live size, which would dwarf the cache bound.
  setFlagsFromString('--heap-growing-percent=20');
  const storage = await Storage.open(settings);
  let app: NestExpressApplication | undefined;
  const close = async () => {
    await app?.close();
    await storage.close();
  };

  try {
    await storage.migrate();
    const imports = [PlatformModule.on(settings, storage, await RootSecrets.load(settings))];
    app = await NestFactory.create<NestExpressApplication>(
      { module: AppModule, imports },
      { logger: false, bodyParser: false, abortOnError: false },
    );
    app.disable('x-powered-by').disable('etag');
    serveOpenApi(app);
    await app.init();

    const server = app.get(HttpServer);
    await server.listen();
    const generatedKey = settings.operatorKey ? undefined : operatorKeyFile(settings);
    log.info({ role: settings.role, operatorKeyFile: generatedKey }, `Fleetcard is serving ${settings.publicUrl}`);
    return {
      async stop() {
        await server.close();
        await close();
        log.info('Fleetcard has stopped');
      },
    };
  } catch (error) {
    await close().catch(() => undefined);
    throw error;
  }
}
