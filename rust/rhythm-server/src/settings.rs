//! What the operator chooses.

use std::num::NonZeroU32;
use std::path::PathBuf;

use openidconnect::url::Url;

/// The flags of a running server.
#[derive(clap::Args)]
pub struct Settings {
    /// Each NAME.rchart here is a board, judged by NAME.rules.json or else by the preset "lanes"
    #[arg(long, value_name = "DIR")]
    pub(crate) boards: PathBuf,
    /// The address and port, such as 127.0.0.1:8080
    #[arg(long, value_name = "ADDR")]
    pub(crate) listen: String,
    /// The server as players' browsers reach it [default: http://ADDR]
    #[arg(long, value_name = "URL")]
    pub(crate) public_url: Option<Url>,
    /// The OpenID Connect provider that players sign in with
    #[arg(long, value_name = "URL", requires = "oidc_client_id")]
    pub(crate) oidc_issuer: Option<String>,
    /// The server's id at the provider. Its secret is read from RHYTHM_OIDC_CLIENT_SECRET
    #[arg(long, value_name = "ID", requires = "oidc_issuer")]
    pub(crate) oidc_client_id: Option<String>,
    /// Take a player's address from the end of X-Forwarded-For, which your proxy must set
    #[arg(long)]
    pub(crate) behind_proxy: bool,
    /// How many requests one address may make
    #[arg(long, value_name = "N", default_value = "300")]
    pub(crate) requests_per_minute: NonZeroU32,
    /// How many new players one address may make
    #[arg(long, value_name = "N", default_value = "60")]
    pub(crate) players_per_hour: NonZeroU32,
    /// How many codes for linking or signing in one address may try
    #[arg(long, value_name = "N", default_value = "30")]
    pub(crate) codes_per_hour: NonZeroU32,
    /// Turn those three limits off, for tests
    #[arg(long)]
    pub(crate) no_rate_limit: bool,
}
