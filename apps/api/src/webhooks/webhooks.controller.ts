import { Body, Controller, Delete, Get, Param, Post, Query } from '@nestjs/common';
import type { Caller } from '../platform/access/caller.js';
import { Endpoint, Who } from '../platform/http/endpoint.js';
import {
  CreatedWebhook,
  Delivery,
  DeliveryPage,
  DeliveryQuery,
  NewWebhook,
  Webhook,
  WebhookList,
} from './webhooks.dto.js';
import { WebhooksService } from './webhooks.service.js';

const access = 'tenant:admin';

@Controller('v1/admin/webhooks')
export class WebhooksController {
  constructor(private readonly webhooks: WebhooksService) {}

  @Post()
  @Endpoint({ access, summary: 'Subscribe a URL to events', returns: CreatedWebhook, statuses: [201] })
  createWebhook(@Who() caller: Caller, @Body() body: NewWebhook) {
    return this.webhooks.create(caller, body);
  }

  @Get()
  @Endpoint({ access, summary: 'List webhooks', returns: WebhookList })
  listWebhooks(@Who() caller: Caller) {
    return this.webhooks.list(caller);
  }

  @Get(':id')
  @Endpoint({ access, summary: 'Read a webhook, without its secret', returns: Webhook })
  getWebhook(@Who() caller: Caller, @Param('id') id: string) {
    return this.webhooks.read(caller, id);
  }

  @Delete(':id')
  @Endpoint({ access, summary: 'Delete a webhook and its deliveries' })
  deleteWebhook(@Who() caller: Caller, @Param('id') id: string) {
    return this.webhooks.delete(caller, id);
  }

  @Post(':id/ping')
  @Endpoint({ access, summary: 'Queue a test message', returns: Delivery, statuses: [202] })
  pingWebhook(@Who() caller: Caller, @Param('id') id: string) {
    return this.webhooks.ping(caller, id);
  }

  @Get(':id/deliveries')
  @Endpoint({ access, summary: "List a webhook's deliveries, newest first", returns: DeliveryPage })
  listDeliveries(@Who() caller: Caller, @Param('id') id: string, @Query() query: DeliveryQuery) {
    return this.webhooks.listDeliveries(caller, id, query);
  }

  @Post(':id/deliveries/:deliveryId/redeliver')
  @Endpoint({ access, summary: 'Queue a message again', returns: Delivery, statuses: [202] })
  redeliver(@Who() caller: Caller, @Param('id') id: string, @Param('deliveryId') deliveryId: string) {
    return this.webhooks.redeliver(caller, id, deliveryId);
  }
}
