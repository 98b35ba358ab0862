# Three nodes on one machine, with two copies of each shard. docs/how-to/deployment.md has the commands.
name: colonnade

x-node: &node
  image: colonnade
  restart: unless-stopped
  # More than the setting drain_timeout, and ten seconds to close.
  stop_grace_period: 60s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits: { nofile: 65536 }
  # A node takes half of its container's memory for queries.
  mem_limit: 4g

x-joining: &joining
  environment: { JOIN_TOKEN_FILE: /run/secrets/token }
  secrets: [token]
  depends_on: { node1: { condition: service_started } }

services:
  node1:
    <<: *node
    build: { context: .., dockerfile: deploy/Dockerfile }
    command: [init, --name, node1, --advertise, node1, --admin-password-file, /run/secrets/password]
    secrets: [password]
    ports: ["127.0.0.1:50000:50000", "127.0.0.1:50001:50001"]
    volumes: ["node1:/var/lib/colonnade"]
  node2:
    <<: [*node, *joining]
    command: [join, --name, node2, --advertise, node2]
    volumes: ["node2:/var/lib/colonnade"]
  node3:
    <<: [*node, *joining]
    command: [join, --name, node3, --advertise, node3]
    volumes: ["node3:/var/lib/colonnade"]

secrets:
  password: { environment: COLONNADE_PASSWORD }
  token: { environment: COLONNADE_TOKEN }

volumes: { node1: {}, node2: {}, node3: {} }
