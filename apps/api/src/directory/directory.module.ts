import { Module } from '@nestjs/common';
import { DiscoveryModule } from '../discovery/discovery.module.js';
import { DirectoryRoutes } from './directory.routes.js';
import { Visits } from './visits.js';

@Module({ imports: [DiscoveryModule], providers: [DirectoryRoutes, Visits] })
export class DirectoryModule {}
