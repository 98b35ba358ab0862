export { ColonnadeError } from '@colonnade/protocol';
