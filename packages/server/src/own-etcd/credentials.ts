import type { node } from '@colonnade/protocol';
import type { NodeDirectory } from '../directory/node-directory.ts';
import { issueCertificate } from '../security/certificates.ts';

export type Credentials = { readonly [K in 'ca' | 'certificate' | 'key']: string };

/** What this node shows the cluster's own etcd, and what its member of that shows. They follow the cluster's CA. */
export class EtcdCredentials {
  readonly #directory: NodeDirectory;
  #issued: Credentials | undefined;

  constructor(directory: NodeDirectory) {
    this.#directory = directory;
  }

  /** Gives the same object for as long as the CA is the same. */
  async current(): Promise<Credentials> {
    const { identity, trusted: ca } = this.#directory;
    if (this.#issued?.ca === ca) return this.#issued;
    const hosts = [this.#directory.settings().advertise];
    const { cert, key } = await issueCertificate(identity, identity.name, hosts, { alsoClient: true });
    if (this.#issued?.ca !== ca) this.#issued = { ca, certificate: cert, key };
    return this.#issued;
  }

  async accessTo(endpoints: string[]): Promise<node.EtcdAccess> {
    return { endpoints, ...(await this.current()) };
  }
}
