apiVersion: v2
name: fleetcard
description: A multi-tenant registry of signed A2A agent cards
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: '>=1.23.0-0'
