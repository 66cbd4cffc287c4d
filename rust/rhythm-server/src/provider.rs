//! The talk with the OpenID Connect provider. Its calls block.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use openidconnect::core::{CoreAuthenticationFlow, CoreClient, CoreProviderMetadata};
use openidconnect::{
    AuthorizationCode, ClientId, ClientSecret, CsrfToken, EndpointMaybeSet, EndpointNotSet,
    EndpointSet, HttpRequest, HttpResponse, IssuerUrl, Nonce, PkceCodeChallenge, PkceCodeVerifier,
    RedirectUrl, TokenResponse,
};
use ureq::tls::TlsConfig;

use crate::Settings;
use crate::store::{Identity, Visit};

const PATIENCE: Duration = Duration::from_secs(10);

type Client = CoreClient<
    EndpointSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointMaybeSet,
    EndpointMaybeSet,
>;

#[derive(Clone)]
pub struct Provider {
    /// Where players type their codes.
    pub page: String,
    issuer: IssuerUrl,
    client_id: ClientId,
    secret: Option<ClientSecret>,
    agent: ureq::Agent,
}

/// Where to send a browser, and what to remember until it comes back.
pub struct Departure {
    pub url: String,
    pub state: String,
    pub visit: Visit,
}

impl Provider {
    pub fn new(settings: &Settings, own_url: &str) -> Result<Option<Self>> {
        let (Some(issuer), Some(client_id)) = (&settings.oidc_issuer, &settings.oidc_client_id)
        else {
            return Ok(None);
        };
        let public = settings.public_url.as_ref();
        let public = public.map_or(own_url, |url| url.as_str().trim_end_matches('/'));
        let secret = std::env::var("RHYTHM_OIDC_CLIENT_SECRET").ok();
        #[allow(
            deprecated,
            reason = "sqlx uses ring too, and the alternative is slow to build"
        )]
        let ciphers = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(ciphers);
        let agent = ureq::Agent::config_builder()
            .tls_config(tls.build())
            .timeout_global(Some(PATIENCE))
            .max_redirects(0)
            .http_status_as_error(false);
        Ok(Some(Self {
            page: format!("{public}/sign-in"),
            issuer: IssuerUrl::new(issuer.clone()).context("--oidc-issuer is no URL")?,
            client_id: ClientId::new(client_id.clone()),
            secret: secret.map(ClientSecret::new),
            agent: agent.build().into(),
        }))
    }

    /// Asks for no scope but `openid`, so the player's name and e-mail never come here.
    pub fn depart(&self) -> Result<Departure> {
        let (challenge, verifier) = PkceCodeChallenge::new_random_sha256();
        let flow = CoreAuthenticationFlow::AuthorizationCode;
        let (url, state, nonce) = (self.client()?)
            .authorize_url(flow, CsrfToken::new_random, Nonce::new_random)
            .set_pkce_challenge(challenge)
            .url();
        Ok(Departure {
            url: url.into(),
            state: state.into_secret(),
            visit: Visit {
                nonce: nonce.secret().clone(),
                verifier: verifier.into_secret(),
            },
        })
    }

    /// Who signed in, by the `grant` that their browser came back with.
    pub fn identify(&self, grant: String, visit: Visit) -> Result<Identity> {
        let client = self.client()?;
        let tokens = client
            .exchange_code(AuthorizationCode::new(grant))?
            .set_pkce_verifier(PkceCodeVerifier::new(visit.verifier))
            .request(&|request| self.send(request))?;
        let token = tokens.id_token().context("it gave no ID token")?;
        let claims = token.claims(&client.id_token_verifier(), &Nonce::new(visit.nonce))?;
        Ok(Identity {
            issuer: claims.issuer().to_string(),
            subject: claims.subject().to_string(),
        })
    }

    /// Asked for each time: providers change their keys, and one that is down must not keep the
    /// boards from starting.
    fn client(&self) -> Result<Client> {
        let about = CoreProviderMetadata::discover(&self.issuer, &|request| self.send(request))?;
        let (id, secret) = (self.client_id.clone(), self.secret.clone());
        let back = RedirectUrl::new(format!("{}/done", self.page))?;
        Ok(CoreClient::from_provider_metadata(about, id, secret).set_redirect_uri(back))
    }

    fn send(&self, request: HttpRequest) -> Result<HttpResponse, ureq::Error> {
        let response = match request.body().is_empty() {
            true => self.agent.run(request.map(drop)),
            false => self.agent.run(request),
        };
        let (head, mut body) = response?.into_parts();
        Ok(HttpResponse::from_parts(head, body.read_to_vec()?))
    }
}
