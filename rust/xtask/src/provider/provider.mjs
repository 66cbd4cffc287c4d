// An OpenID Connect provider on loopback, at which any name and password sign in.
// It prints its URL, and ends when its input closes.
import { createServer } from "node:http";
import Provider from "oidc-provider";

const [clientId, secret] = process.argv.slice(1);
const server = createServer().listen(0, "127.0.0.1", () => {
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: clientId,
        client_secret: secret,
        // A native client may come back to any port, and the server's is not known yet.
        application_type: "native",
        redirect_uris: ["http://127.0.0.1/sign-in/done"],
      },
    ],
    pkce: { required: () => true },
    cookies: { keys: [secret] },
  });
  server.on("request", provider.callback());
  console.log(issuer);
});
process.stdin.on("end", () => process.exit()).resume();
