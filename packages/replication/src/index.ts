export { Slots } from './publish/slots.ts';
export { replicationFeature } from './statements/feature.ts';
export { publisherOpener } from './subscribe/open-publisher.ts';
export type { OpenPublisher } from './subscribe/publisher.ts';
export { startSubscribers } from './subscribe/subscribers.ts';
