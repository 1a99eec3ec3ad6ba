import { Module } from '@nestjs/common';
import { Deliverer } from './deliverer.js';
import { WebhooksController } from './webhooks.controller.js';
import { WebhooksService } from './webhooks.service.js';

@Module({ controllers: [WebhooksController], providers: [Deliverer, WebhooksService] })
export class WebhooksModule {}
