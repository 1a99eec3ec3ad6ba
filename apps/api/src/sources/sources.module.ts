import { Module } from '@nestjs/common';
import { CardFetcher } from './card-fetcher.js';
import { Documents } from './documents.js';

@Module({ providers: [CardFetcher, Documents], exports: [CardFetcher, Documents] })
export class SourcesModule {}
