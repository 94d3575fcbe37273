import { withCrc32 } from "./checksum.ts";

/**
 * A kind of credential. Shapes are regular expressions made of literals, classes, counts and `(?:a|b)` groups
 * only, so that samples can be drawn from them.
 */
export interface Kind {
  id: string;
  /** The kind in words, with its article. */
  name: string;
  shape: string;
  /** The address of the page on which its owner can revoke it. Findings show it. */
  revoke?: string;
}

/** A kind that its own characters give away: one of the literal prefixes, then the shape. */
export interface PrefixedKind extends Kind {
  /** One of under three characters counts only at the start of a long run of letters and digits. */
  prefixes: string[];
  /** The shape of what comes first, where the literal sits inside the value. */
  lead?: string;
  /** Gives what follows the prefix with its checksum put right. */
  checksum?: (body: string) => string;
}

/** A kind whose prefix is so short or common that it counts only near its provider's name. */
export interface NearbyKind extends PrefixedKind {
  /** In lower case. A word near the value starts with one of them. */
  names: string[];
}

/** A kind with a plain shape, known by the name that it is assigned to. */
export interface NamedKind extends Kind {
  /** Words of which the name, in snake case, holds one. */
  names: string[];
}

function prefixed(id: string, name: string, prefixes: string, shape: string, more?: Partial<PrefixedKind>) {
  return { id, name, prefixes: prefixes.split(" "), shape, ...more };
}

function nearby(id: string, name: string, names: string, prefixes: string, shape: string) {
  return { id, name, names: names.split(" "), prefixes: prefixes.split(" "), shape };
}

function named(id: string, name: string, names: string, shape: string, more?: Partial<NamedKind>) {
  return { id, name, names: names.split(" "), shape, ...more };
}

/** Most commits need only the prefixed kinds. */
function builtOnUse<Row>(build: () => Row[]): () => readonly Row[] {
  let rows: Row[] | undefined;
  return () => rows ??= build();
}

const A62 = "[A-Za-z0-9]";
const A63 = "[A-Za-z0-9_]";
const B64 = "[A-Za-z0-9+/]";
const URL64 = "[A-Za-z0-9_-]";
const HEX = "[a-f0-9]";
const ANY_HEX = "[a-fA-F0-9]";
const LOWER = "[a-z0-9]";
const UPPER = "[A-Z0-9]";
const UUID = `${ANY_HEX}{8}-${ANY_HEX}{4}-${ANY_HEX}{4}-${ANY_HEX}{4}-${ANY_HEX}{12}`;
const PADDING = "={0,2}";

/** Where two kinds fit one value, the earlier row names it. */
// deno-fmt-ignore
export const PREFIXED_KINDS: readonly PrefixedKind[] = [
  // Clouds and hosting
  prefixed("aws_access_key", "an AWS access key", "AKIA ASIA ABIA ACCA", `${UPPER}{16}`, { revoke: "https://console.aws.amazon.com/iam/home#/security_credentials" }),
  prefixed("aws_bedrock_key", "an Amazon Bedrock key", "ABSK bedrock-api-key-", `${B64}{109,}${PADDING}`),
  prefixed("aws_session_token", "an AWS session token", "IQoJb3JpZ2lu FwoGZXIvYXdz FQoGZXIvYXdz", `${B64}{100,}${PADDING}`),
  prefixed("aws_appsync_key", "an AWS AppSync key", "da2-", `${LOWER}{26}`),
  prefixed("aws_mws_token", "an Amazon MWS token", "amzn.mws.", UUID),
  prefixed("google_api_key", "a Google API key", "AIza", `${URL64}{35}`, { revoke: "https://console.cloud.google.com/apis/credentials" }),
  prefixed("google_client_secret", "a Google OAuth client secret", "GOCSPX-", `${URL64}{28}`, { revoke: "https://console.cloud.google.com/apis/credentials" }),
  prefixed("google_access_token", "a Google access token", "ya29.", `(?:c\\.)?${URL64}{40,}`, { revoke: "https://myaccount.google.com/permissions" }),
  prefixed("google_refresh_token", "a Google refresh token", "1//0", `${URL64}{40,}`, { revoke: "https://myaccount.google.com/permissions" }),
  prefixed("firebase_server_key", "a Firebase messaging key", ":APA91b", `${URL64}{134}`, { lead: `AAAA${URL64}{7}` }),
  prefixed("azure_client_secret", "a Microsoft Entra client secret", "7Q~ 8Q~", "[A-Za-z0-9_~.-]{31,34}", { lead: "[A-Za-z0-9_~.-]{3}", revoke: "https://entra.microsoft.com" }),
  prefixed("azure_service_key", "an Azure or Azure DevOps key", "JQQJ99", `${A62}{26}(?:${A62}{2}==)?`, { lead: `${A62}{52}` }),
  prefixed("azure_devops_token", "an Azure DevOps token", "AZDO", `${A62}{4}`, { lead: `${A62}{76}` }),
  prefixed("alibaba_access_key", "an Alibaba Cloud access key", "LTAI", `${A62}{17,21}`, { revoke: "https://ram.console.aliyun.com/manage/ak" }),
  prefixed("tencent_secret_id", "a Tencent Cloud secret id", "AKID", `${A62}{32}`),
  prefixed("yandex_api_key", "a Yandex Cloud key", "AQVN", `${URL64}{35,38}`),
  prefixed("digitalocean_token", "a DigitalOcean token", "dop_v1_ doo_v1_ dor_v1_", `${HEX}{64}`, { revoke: "https://cloud.digitalocean.com/account/api/tokens" }),
  prefixed("cloudflare_origin_key", "a Cloudflare origin CA key", "v1.0-", `${HEX}{24}-${HEX}{146}`),
  prefixed("cloudflare_token", "a Cloudflare token", "cfut_ cfat_ cfk_", `${A62}{40,}`, { revoke: "https://dash.cloudflare.com/profile/api-tokens" }),
  prefixed("heroku_token", "a Heroku token", "HRKU-", `${URL64}{36,}`, { revoke: "https://dashboard.heroku.com/account" }),
  prefixed("fly_token", "a Fly.io token", "fm2_ fm1r_ fm1a_", `${B64}{100,}${PADDING}`),
  prefixed("fly_personal_token", "a Fly.io personal token", "fo1_", `${URL64}{43}`),
  prefixed("netlify_token", "a Netlify token", "nfp_ nfc_ nfo_ nfu_ nfb_", `${A62}{36}`, { revoke: "https://app.netlify.com/user/applications" }),
  prefixed("vercel_token", "a Vercel token", "vcp_ vci_ vca_ vcr_ vck_", `(?:${A62}{50,}|${URL64}{56})`, { revoke: "https://vercel.com/account/tokens" }),
  prefixed("vercel_blob_token", "a Vercel Blob token", "vercel_blob_rw_", `${A62}{16}_${A62}{30}`),
  prefixed("render_key", "a Render key", "rnd_", `${A62}{28}`),
  prefixed("deno_token", "a Deno Deploy token", "ddp_ ddo_", `${A62}{36}`),
  prefixed("scalingo_token", "a Scalingo token", "tk-us-", `${URL64}{48}`),
  prefixed("openshift_token", "an OpenShift token", "sha256~", `${URL64}{43}`),
  prefixed("tailscale_key", "a Tailscale key", "tskey-", `[a-z]{3,12}-(?:${A62}{10,20}-${A62}{20,}|${URL64}{20,})`, { revoke: "https://login.tailscale.com/admin/settings/keys" }),
  prefixed("terraform_token", "a Terraform Cloud token", ".atlasv1.", `${URL64}{60,}`, { lead: `${A62}{14}`, revoke: "https://app.terraform.io/app/settings/tokens" }),
  prefixed("pulumi_token", "a Pulumi token", "pul-", `${HEX}{40}`),
  prefixed("upcloud_token", "an UpCloud token", "ucat_", `${A62}{24,32}`),
  prefixed("docker_swarm_token", "a Docker Swarm join token", "SWMTKN-1-", `${LOWER}{49,60}-${LOWER}{24,30}`),
  prefixed("docker_swarm_key", "a Docker Swarm unlock key", "SWMKEY-1-", `${B64}{40,50}`),
  prefixed("defined_token", "a Defined Networking token", "dnkey-", `${URL64}{26}-${URL64}{52}`),
  prefixed("val_town_token", "a Val Town token", "vtwn_", `${URL64}{28,80}`),
  prefixed("zuplo_key", "a Zuplo key", "zpka_", `${LOWER}{32}_${HEX}{8}`),
  prefixed("unkey_key", "an Unkey root key", "unkey_", `${A62}{20,32}`),
  prefixed("settlemint_token", "a SettleMint token", "sm_pat_ sm_aat_ sm_sat_", `${A62}{16}`),

  // Secret stores
  prefixed("vault_token", "a HashiCorp Vault token", "hvs. hvb. hvr.", `${URL64}{24,}`, { revoke: "https://developer.hashicorp.com/vault/docs/commands/token/revoke" }),
  prefixed("doppler_token", "a Doppler token", "dp.pt. dp.ct. dp.sa. dp.scim. dp.audit.", `${A62}{40,44}`),
  prefixed("doppler_service_token", "a Doppler service token", "dp.st.", `(?:[a-z0-9_-]{2,35}\\.)?${A62}{40,44}`),
  prefixed("onepassword_token", "a 1Password service account token", "ops_eyJ", `[A-Za-z0-9+/_-]{100,}${PADDING}`),
  prefixed("onepassword_secret_key", "a 1Password secret key", "A3-", `${UPPER}{6}-${UPPER}{6}-?${UPPER}{5}(?:-${UPPER}{5}){3}`),
  prefixed("age_key", "an age secret key", "AGE-SECRET-KEY-1", `${UPPER}{58}`),

  // Code hosts and CI
  prefixed("github_token", "a GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_", `${A62}{36,}`, { checksum: withCrc32, revoke: "https://github.com/settings/tokens" }),
  prefixed("github_pat", "a fine-grained GitHub token", "github_pat_", `${A63}{82,}`, { revoke: "https://github.com/settings/personal-access-tokens" }),
  prefixed("gitlab_token", "a GitLab token", "glpat-", `${URL64}{20,}(?:\\.${LOWER}{2}\\.${LOWER}{9}|\\.${LOWER}{9})?`, { revoke: "https://gitlab.com/-/user_settings/personal_access_tokens" }),
  prefixed("gitlab_runner_token", "a GitLab runner token", "glrt- glrtr- GR1348941", `${URL64}{20,}(?:\\.${LOWER}{2}\\.${LOWER}{9}|\\.${LOWER}{9})?`),
  prefixed("gitlab_service_token", "a GitLab service token", "gldt- glptt- glcbt- gloas- glagent- glsoat- glft- glffct- glimt-", `${URL64}{20,}`),
  prefixed("gitlab_session", "a GitLab session cookie", "_gitlab_session=", `${LOWER}{32}`),
  prefixed("bitbucket_app_password", "a Bitbucket app password", "ATBB", `${A62}{28,32}`),
  prefixed("bitbucket_server_token", "a Bitbucket Data Center token", "BBDC-", `${B64}{40,}`),
  prefixed("atlassian_token", "an Atlassian token", "ATATT3 ATCTT3", `${URL64}{100,}(?:=${ANY_HEX}{8})?`, { revoke: "https://id.atlassian.com/manage-profile/security/api-tokens" }),
  prefixed("sourcegraph_token", "a Sourcegraph token", "sgp_", `(?:${ANY_HEX}{16}_|local_)?${ANY_HEX}{40}`),
  prefixed("sourcegraph_cody_key", "a Sourcegraph Cody key", "slk_", `${HEX}{64}`),
  prefixed("circleci_token", "a CircleCI token", "CCIPAT_ CCIPRJ_", `${A62}{21,24}_${LOWER}{40}`, { revoke: "https://app.circleci.com/settings/user/tokens" }),
  prefixed("buildkite_token", "a Buildkite token", "bkua_", `${LOWER}{40,}`),
  prefixed("buildkite_service_token", "a Buildkite agent, cluster or portal token", "bkaa_ bkaj_ bkar_ bkct_ bkpat_ bkps_ bkpt_", `${URL64}{40,}(?:\\.${URL64}{20,}\\.${URL64}{20,})?`),
  prefixed("harness_token", "a Harness token", "pat. sat.", `${URL64}{22}\\.${A62}{24}\\.${A62}{20}`),
  prefixed("sonar_token", "a SonarQube token", "squ_ sqp_ sqa_", `${LOWER}{40}`),
  prefixed("infracost_key", "an Infracost key", "ico-", `${A62}{32}`),
  prefixed("prefect_key", "a Prefect key", "pnu_ pnb_", `${A62}{36}`),
  prefixed("mergify_key", "a Mergify key", "mergify_application_key_", `${URL64}{40,}`),
  prefixed("aikido_token", "an Aikido token", "AIK_CI_", `${A62}{20,44}`),
  prefixed("aikido_secret", "an Aikido client secret", "AIK_SECRET_", `${A62}{64}`),
  prefixed("dependency_track_key", "a Dependency-Track key", "odt_", `(?:${A62}{8}_)?${A62}{32,40}`),
  prefixed("endor_key", "an Endor Labs key", "endr+", "[A-Za-z0-9-]{16}"),
  prefixed("stackhawk_key", "a StackHawk key", "hawk.", `${URL64}{20}\\.${URL64}{20}`),
  prefixed("devcycle_key", "a DevCycle server key", "dvc_server_", `[A-Za-z0-9-]{20,36}(?:_${HEX}{7})?`),
  prefixed("wakatime_key", "a WakaTime key", "waka_", `(?:${UUID}|${LOWER}{36,64})`),

  // Package registries
  prefixed("npm_token", "an npm token", "npm_", `${A62}{36}`, { checksum: withCrc32, revoke: "https://docs.npmjs.com/revoking-access-tokens" }),
  prefixed("pypi_token", "a PyPI token", "pypi-AgEIcHlwaS5vcmc pypi-AgENdGVzdC5weXBpLm9yZ", `${URL64}{50,}`, { revoke: "https://pypi.org/manage/account/" }), // gitleaks:allow
  prefixed("rubygems_key", "a RubyGems key", "rubygems_", `${HEX}{48}`, { revoke: "https://rubygems.org/profile/api_keys" }),
  prefixed("nuget_key", "a NuGet key", "oy2", `${LOWER}{43}`, { revoke: "https://www.nuget.org/account/apikeys" }),
  prefixed("crates_token", "a crates.io token", "cio", `${A62}{32}`, { revoke: "https://crates.io/settings/tokens" }),
  prefixed("clojars_token", "a Clojars token", "CLOJARS_", `${LOWER}{60}`),
  prefixed("docker_token", "a Docker Hub token", "dckr_pat_ dckr_oat_", `${URL64}{27,}`, { revoke: "https://docs.docker.com/security/access-tokens/" }),
  prefixed("artifactory_key", "an Artifactory key", "AKCp", `${A62}{68,70}`),
  prefixed("artifactory_token", "an Artifactory reference token", "cmVmdGtu", `${A62}{56}`),
  prefixed("cloudsmith_key", "a Cloudsmith key", "csa_", `${HEX}{30}${A62}{6}`),
  prefixed("thunderstore_token", "a Thunderstore token", "tss_", `${A62}{30,40}`),

  // AI providers
  prefixed("anthropic_key", "an Anthropic key", "sk-ant-", `(?:api|admin|oat|ort|sid)[0-9]{2,4}-${URL64}{32,}`, { revoke: "https://console.anthropic.com/settings/keys" }),
  prefixed("openai_key", "an OpenAI key", "sk-proj- sk-svcacct- sk-admin- sk-None-", `${URL64}{40,}`, { revoke: "https://platform.openai.com/api-keys" }),
  prefixed("openrouter_key", "an OpenRouter key", "sk-or-v1-", `${HEX}{64}`, { revoke: "https://openrouter.ai/settings/keys" }),
  prefixed("langfuse_key", "a Langfuse secret key", "sk-lf-", UUID),
  prefixed("openai_legacy_key", "an OpenAI key", "sk-", `(?:${A62}{20}T3BlbkFJ${A62}{20}|${A62}{48})`, { revoke: "https://platform.openai.com/api-keys" }),
  prefixed("google_express_key", "a Google AI key", "AQ.Ab8", `${URL64}{40,60}`),
  prefixed("infura_key", "an Infura key", "infura.io/v3/", `${HEX}{32}`),
  prefixed("deepseek_key", "a DeepSeek or DashScope key", "sk-", `${HEX}{32}`),
  prefixed("huggingface_token", "a Hugging Face token", "hf_ api_org_", `${A62}{34}`, { revoke: "https://huggingface.co/settings/tokens" }),
  prefixed("groq_key", "a Groq key", "gsk_", `${A62}{50,54}`, { revoke: "https://console.groq.com/keys" }),
  prefixed("xai_key", "an xAI key", "xai-", `(?:${A63}{80}|${URL64}{70,120})`, { revoke: "https://console.x.ai" }),
  prefixed("perplexity_key", "a Perplexity key", "pplx-", `${A62}{48}`, { revoke: "https://www.perplexity.ai/settings/api" }),
  prefixed("replicate_token", "a Replicate token", "r8_", `${URL64}{37}`, { revoke: "https://replicate.com/account/api-tokens" }),
  prefixed("nvidia_key", "an NVIDIA key", "nvapi-", `(?:${URL64}{64}|${URL64}{60,70})`),
  prefixed("cerebras_key", "a Cerebras key", "csk-", `${LOWER}{48}`),
  prefixed("fireworks_key", "a Fireworks key", "fw_", `${A62}{22,24}`),
  prefixed("together_key", "a Together AI key", "tgp_v1_", `${URL64}{43}`),
  prefixed("elevenlabs_key", "an ElevenLabs key", "sk_", `${HEX}{48}`),
  prefixed("langsmith_key", "a LangSmith key", "lsv2_pt_ lsv2_sk_", `${HEX}{32}_${HEX}{10}`),
  prefixed("pinecone_key", "a Pinecone key", "pcsk_", `${A62}{5,6}_${A62}{63}`),
  prefixed("tavily_key", "a Tavily key", "tvly-", `(?:dev-|prod-)?${A62}{32}`),
  prefixed("firecrawl_key", "a Firecrawl key", "fc-", `${HEX}{32}`),
  prefixed("jina_key", "a Jina key", "jina_", `${URL64}{60}`),
  prefixed("minimax_key", "a MiniMax key", "sk-api-", `${URL64}{119}`),
  prefixed("runpod_key", "a RunPod key", "rpa_", `${UPPER}{40}${A62}{6}`),
  prefixed("wandb_token", "a Weights & Biases token", "wandb_v1_", `${A63}{77}`),
  prefixed("devin_key", "a Devin key", "apk_user_ apk_", `${B64}{80,}${PADDING}`),
  prefixed("devin_token", "a Devin service token", "cog_", "[a-z2-7]{52}"),
  prefixed("voiceflow_key", "a Voiceflow key", "VF.DM. VF.WS. VF.", `${HEX}{24}\\.${A62}{16}`),

  // Payments and commerce
  prefixed("stripe_key", "a live Stripe-style secret key", "sk_live_ rk_live_ sk_prod_ rk_prod_", `${A62}{16,}`, { revoke: "https://dashboard.stripe.com/apikeys" }),
  prefixed("stripe_test_key", "a test Stripe-style secret key", "sk_test_ rk_test_", `${A62}{20,}`, { revoke: "https://dashboard.stripe.com/test/apikeys" }),
  prefixed("stripe_webhook_secret", "a webhook signing secret", "whsec_", `${B64}{32,}${PADDING}`),
  prefixed("square_token", "a Square token", "sq0atp- sq0csp-", `${URL64}{22,43}`),
  prefixed("square_access_token", "a Square access token", "EAAA", `${URL64}{60}`),
  prefixed("braintree_token", "a Braintree token", "access_token$production$", `${LOWER}{16}\\$${HEX}{32}`),
  prefixed("plaid_token", "a Plaid access token", "access-production- access-development-", UUID),
  prefixed("paddle_key", "a Paddle key", "pdl_live_apikey_ pdl_sdbx_apikey_", `${LOWER}{26}_${A62}{22}_${A62}{3}`),
  prefixed("flutterwave_key", "a Flutterwave secret key", "FLWSECK- FLWSECK_TEST-", `(?:${HEX}{32}-X|${HEX}{12})`),
  prefixed("shopify_token", "a Shopify token", "shpat_ shpca_ shppa_ shpss_", `${A62}{30,64}`),
  prefixed("shippo_token", "a Shippo token", "shippo_live_ shippo_test_", `${ANY_HEX}{40}`),
  prefixed("easypost_key", "an EasyPost key", "EZAK EZTK", `${A62}{54}`),
  prefixed("duffel_token", "a Duffel token", "duffel_live_ duffel_test_", `${URL64}{43}`),
  prefixed("asaas_token", "an Asaas token", "$aact_prod_ $aact_hmlg_", `${URL64}{20,}`),
  prefixed("mercury_token", "a Mercury token", "mercury_production_", `[a-z]{3,6}_${A62}{40,50}_yrucrem`),
  prefixed("pagarme_key", "a Pagar.me key", "ak_live_", `${A62}{30}`),
  prefixed("polar_token", "a Polar token", "polar_at_ polar_pat_ polar_oat_", `${URL64}{32,}`),
  prefixed("ramp_secret", "a Ramp client secret", "ramp_sec_", `${A62}{48}`),
  prefixed("midtrans_key", "a Midtrans server key", "Mid-server-", `${URL64}{20,24}`),
  prefixed("flexport_key", "a Flexport key", "shltm_", `${URL64}{40}`),
  prefixed("onfido_token", "an Onfido token", "api_live. api_live_us. api_live_ca.", `${URL64}{11}(?:\\.)?${URL64}{20,}`),
  prefixed("persona_key", "a Persona key", "persona_production_", "[a-z0-9_-]{32,}"),

  // Chat and social
  prefixed("slack_token", "a Slack token", "xoxb- xoxp- xoxa- xoxr- xoxs- xoxo- xoxc- xoxe-", "[0-9]{1,14}-[A-Za-z0-9-]{18,}", { revoke: "https://api.slack.com/apps" }),
  prefixed("slack_cookie", "a Slack session cookie", "xoxd-", `(?:[A-Za-z0-9%+/]{40,}|[A-Za-z0-9%+/_-]{100,})${PADDING}`),
  prefixed("slack_app_token", "a Slack app token", "xapp-", `[0-9]-${UPPER}{9,12}-[0-9]{10,14}-${A62}{32,}`, { revoke: "https://api.slack.com/apps" }),
  prefixed("slack_webhook", "a Slack webhook", "hooks.slack.com/services/", `T${UPPER}{8,12}/B${UPPER}{8,12}/${A62}{23,25}`, { revoke: "https://api.slack.com/apps" }),
  prefixed("slack_workflow_webhook", "a Slack workflow webhook", "hooks.slack.com/workflows/ hooks.slack.com/triggers/", `[TE]${UPPER}{8,12}/[A-Za-z0-9/]{40,}`),
  prefixed("discord_webhook", "a Discord webhook", "discord.com/api/webhooks/ discordapp.com/api/webhooks/", `[0-9]{17,20}/${URL64}{60,}`),
  prefixed("discord_bot_token", "a Discord bot token", "M N O", `${A62}{23,25}\\.${URL64}{6}\\.${URL64}{27,38}`, { revoke: "https://discord.com/developers/applications" }),
  prefixed("teams_webhook", "a Microsoft Teams webhook", "webhook.office.com/webhookb2/ outlook.office.com/webhook/", `${UUID}@${UUID}/IncomingWebhook/${A62}{32}/${UUID}`),
  prefixed("telegram_token", "a Telegram bot token", ":AA", `${URL64}{32,33}`, { lead: "[0-9]{8,12}", revoke: "https://t.me/BotFather" }),
  prefixed("twilio_key", "a Twilio key", "SK", `${ANY_HEX}{32}`, { revoke: "https://console.twilio.com" }),
  prefixed("twitch_stream_key", "a Twitch stream key", "live_", `[0-9]{8,12}_${A62}{30,36}`),
  prefixed("facebook_token", "a Facebook access token", "EAA", `[B-Za-z]${A62}{100,}`),
  prefixed("twitter_token", "an X bearer token", "A".repeat(21), `A?[B-Za-z0-9]${A62}{0,70}%[A-Za-z0-9%]{30,}`),
  prefixed("pinterest_token", "a Pinterest token", "pina_", `${URL64}{32,}`),
  prefixed("onesignal_key", "a OneSignal key", "os_v2_app_ os_v2_org_", "[a-z2-7]{103}"),

  // Mail
  prefixed("sendgrid_key", "a SendGrid key", "SG.", `${URL64}{20,24}\\.${URL64}{39,50}`, { revoke: "https://app.sendgrid.com/settings/api_keys" }),
  prefixed("mailgun_key", "a Mailgun key", "key-", `${LOWER}{32}`, { revoke: "https://app.mailgun.com/settings/api_security" }),
  prefixed("mailchimp_key", "a Mailchimp key", "-us", "[0-9]{1,2}", { lead: `${HEX}{32}`, revoke: "https://admin.mailchimp.com/account/api/" }),
  prefixed("brevo_key", "a Brevo key", "xkeysib- xsmtpsib-", `${HEX}{64}-${A62}{16}`, { revoke: "https://app.brevo.com/settings/keys/api" }),
  prefixed("resend_key", "a Resend key", "re_", `${A62}{8}_${A62}{24}`, { revoke: "https://resend.com/api-keys" }),
  prefixed("mailersend_token", "a MailerSend token", "mlsn.", `${A62}{30,100}`),

  // Databases
  prefixed("planetscale_token", "a PlanetScale token or password", "pscale_tkn_ pscale_pw_ pscale_oauth_", `${URL64}{32,}`),
  prefixed("supabase_token", "a Supabase access token", "sbp_ sbp_oauth_ sbp_v0_", `${LOWER}{40}`, { revoke: "https://supabase.com/dashboard/account/tokens" }),
  prefixed("supabase_secret_key", "a Supabase secret key", "sb_secret_", `${URL64}{31,}`),
  prefixed("neon_key", "a Neon key", "napi_", `${A62}{64}`),
  prefixed("neon_password", "a Neon password", "npg_", `${A62}{12}`),
  prefixed("mongodb_atlas_secret", "a MongoDB Atlas secret", "mdb_sa_sk_", `${URL64}{40}`),
  prefixed("databricks_token", "a Databricks token", "dapi dose", `${ANY_HEX}{32}(?:-[0-9])?`),
  prefixed("aiven_password", "an Aiven password", "AVNS_", `${URL64}{15,}`),
  prefixed("astra_token", "an Astra DB token", "AstraCS:", `(?:${A62}{24}:${HEX}{64}|${A62}{40,})`),
  prefixed("cockroach_key", "a CockroachDB Cloud key", "CCDB1_", `${A62}{22}_${A62}{40}`),
  prefixed("elastic_key", "an Elastic Cloud key", "essu_", `[A-Za-z0-9+/_-]{60,}${PADDING}`),

  // Monitoring
  prefixed("grafana_token", "a Grafana service account token", "glsa_", `${A62}{32}_${ANY_HEX}{8}`),
  prefixed("grafana_cloud_token", "a Grafana Cloud token", "glc_", `${B64}{32,}${PADDING}`),
  prefixed("grafana_api_key", "a Grafana key", "eyJrIjoi", `(?:${A62}{60,}|${B64}{60,})${PADDING}`),
  prefixed("sentry_token", "a Sentry user token", "sntryu_ sntrya_", `${HEX}{64}`, { revoke: "https://sentry.io/settings/account/api/auth-tokens/" }),
  prefixed("sentry_org_token", "a Sentry organisation token", "sntrys_", `[A-Za-z0-9+/=]{40,400}_${B64}{43}`),
  prefixed("new_relic_key", "a New Relic key", "NRAK- NRAA- NRII- NRIQ-", `${URL64}{27,32}`, { revoke: "https://one.newrelic.com/api-keys" }),
  prefixed("new_relic_rest_key", "a New Relic REST key", "NRRA-", `${ANY_HEX}{42}`),
  prefixed("new_relic_ingest_key", "a New Relic ingest key", "NRA", "L", { lead: `${LOWER}{6}${HEX}{26}${ANY_HEX}{4}`, revoke: "https://one.newrelic.com/api-keys" }),
  prefixed("pixie_key", "a Pixie key", "px-api- px-dep-", UUID),
  prefixed("dynatrace_token", "a Dynatrace token", "dt0c01. dt0s01. dt0s02. dt0s16.", `${A62}{24}\\.${A62}{64}`),
  prefixed("posthog_key", "a PostHog personal key", "phx_", `(?:${A62}{43,}|${URL64}{41,49})`),
  prefixed("rootly_key", "a Rootly key", "rootly_", `${HEX}{64}`),
  prefixed("segment_token", "a Segment token", "sgp_", `${A62}{64}`),

  // Other services
  prefixed("notion_token", "a Notion token", "ntn_", `${A62}{46}`, { revoke: "https://www.notion.so/my-integrations" }),
  prefixed("notion_legacy_token", "a Notion token", "secret_", `${A62}{43}`, { revoke: "https://www.notion.so/my-integrations" }),
  prefixed("linear_key", "a Linear key", "lin_api_ lin_oauth_", `${A62}{40,}`),
  prefixed("airtable_token", "an Airtable token", "pat", `${A62}{14}\\.${HEX}{64}`, { revoke: "https://airtable.com/create/tokens" }),
  prefixed("figma_token", "a Figma token", "figd_", `${URL64}{38,}`),
  prefixed("postman_key", "a Postman key", "PMAK-", `${HEX}{24}-${HEX}{34}`),
  prefixed("hubspot_token", "a HubSpot token", "pat-na1- pat-na2- pat-eu1-", UUID),
  prefixed("contentful_token", "a Contentful token", "CFPAT-", `${URL64}{43}`),
  prefixed("dropbox_token", "a Dropbox token", "sl.", `(?:u\\.)?${URL64}{130,}`),
  prefixed("mapbox_token", "a Mapbox secret token", "sk.eyJ", `${URL64}{40,}\\.${URL64}{22}`),
  prefixed("adobe_secret", "an Adobe client secret", "p8e-", `${URL64}{32}`),
  prefixed("typeform_token", "a Typeform token", "tfp_", `${A63}{40,}`),
  prefixed("readme_key", "a ReadMe key", "rdme_", `${LOWER}{70}`),
  prefixed("frameio_token", "a Frame.io token", "fio-u-", `${URL64}{64}`),
  prefixed("apify_token", "an Apify token", "apify_api_", `${A62}{34,38}`),
  prefixed("maxmind_key", "a MaxMind licence key", "_mm", "k", { lead: `${A62}{6}_${A62}{29}` }),
  prefixed("salesforce_token", "a Salesforce access token", "00D", `${A62}{12}![A-Za-z0-9._]{79,}${A62}`),
  prefixed("zoho_token", "a Zoho token", "1000.", `${HEX}{32}\\.${HEX}{32}`),
  prefixed("tableau_token", "a Tableau token", "==:", `${A62}{32}`, { lead: `${A62}${B64}{21}` }),
  prefixed("canva_secret", "a Canva client secret", "cnvca", `${URL64}{51}`),
  prefixed("teamwork_token", "a Teamwork token", "tkn.v1_", `${A62}{71}=`),
  prefixed("adafruit_key", "an Adafruit IO key", "aio_", `${A62}{28}`),
  prefixed("ubidots_token", "a Ubidots token", "BBFF- BBUS-", `${A62}{30}`),
  prefixed("samsara_token", "a Samsara token", "samsara_api_", `${A62}{26,32}`),
  prefixed("scrapfly_key", "a Scrapfly key", "scp-live-", `${LOWER}{32}`),
  prefixed("lichess_token", "a Lichess token", "lip_", `${A62}{20,32}`),
  prefixed("intra42_secret", "a 42 client secret", "s-s4t2ud- s-s4t2af-", `${HEX}{64}`),
  prefixed("redirect_pizza_token", "a redirect.pizza token", "rpa_", `${A62}{30}`),
  prefixed("notify_key", "a GC Notify key", "gcntfy-", `[a-z0-9_]{1,60}-${UUID}-${UUID}`),
  prefixed("jwt", "a signed JSON web token", "eyJ", `${URL64}{12,}\\.eyJ${URL64}{7,}\\.${URL64}{20,}`),
];

// deno-fmt-ignore
export const namedKinds = builtOnUse((): NamedKind[] => [
  named("aws_secret_key", "an AWS secret access key", "aws_secret aws_access aws_key secret_access_key secretaccesskey s3_secret", `${B64}{40}`, { revoke: "https://console.aws.amazon.com/iam/home#/security_credentials" }),
  named("azure_storage_key", "an Azure storage or Cosmos DB key", "account_key accountkey azure storage cosmos", `${B64}{86}==`, { revoke: "https://learn.microsoft.com/en-us/azure/storage/common/storage-account-keys-manage" }),
  named("azure_shared_key", "an Azure shared access key", "shared_access_key sharedaccesskey azure", `${B64}{43}=`),
  named("azure_api_key", "an Azure API key", "azure ocp_apim", `${HEX}{32}`),
  named("alibaba_secret_key", "an Alibaba Cloud secret key", "alibaba aliyun access_key_secret", `${A62}{30}`, { revoke: "https://ram.console.aliyun.com/manage/ak" }),
  named("cloudflare_api_token", "a Cloudflare token or key", "cloudflare cf_api", `(?:${URL64}{40}|${HEX}{37})`, { revoke: "https://dash.cloudflare.com/profile/api-tokens" }),
  named("heroku_key", "a Heroku key", "heroku", UUID, { revoke: "https://dashboard.heroku.com/account" }),
  named("hetzner_token", "a Hetzner token", "hetzner hcloud", `${A62}{64}`),
  named("linode_token", "a Linode token", "linode", `${HEX}{64}`),
  named("ibm_cloud_key", "an IBM Cloud key", "ibm", `${URL64}{44}`),
  named("fastly_token", "a Fastly token", "fastly", `${URL64}{32}`),
  named("wireguard_key", "a WireGuard or other raw private key", "private_key preshared_key", `${B64}{43}=`),
  named("github_client_secret", "a GitHub secret or older token", "github gh_token", `${HEX}{40}`),
  named("npm_legacy_token", "an older npm token", "npm _auth_token", UUID, { revoke: "https://docs.npmjs.com/revoking-access-tokens" }),
  named("snyk_token", "a Snyk token", "snyk", UUID),
  named("cohere_key", "a Cohere key", "cohere co_api_key", `${A62}{40}`),
  named("mistral_key", "a Mistral key", "mistral", `${A62}{32}`, { revoke: "https://console.mistral.ai/api-keys" }),
  named("wandb_key", "a Weights & Biases key", "wandb", `${HEX}{40}`),
  named("twilio_auth_token", "a Twilio auth token", "twilio", `${HEX}{32}`, { revoke: "https://console.twilio.com" }),
  named("telegram_bot_token", "a Telegram bot token", "telegram tg_bot bot_token", `[0-9]{8,12}:${URL64}{35}`, { revoke: "https://t.me/BotFather" }),
  named("discord_client_secret", "a Discord client secret", "discord", `${URL64}{32}`, { revoke: "https://discord.com/developers/applications" }),
  named("facebook_app_secret", "a Facebook app secret", "facebook fb_app", `${HEX}{32}`, { revoke: "https://developers.facebook.com/apps" }),
  named("mailgun_signing_key", "a Mailgun key", "mailgun", `${HEX}{32}-${HEX}{8}-${HEX}{8}`, { revoke: "https://app.mailgun.com/settings/api_security" }),
  named("postmark_token", "a Postmark token", "postmark", UUID),
  named("datadog_key", "a Datadog key", "datadog dd_api dd_app", `(?:${HEX}{40}|${HEX}{32})`, { revoke: "https://docs.datadoghq.com/account_management/api-app-keys/" }),
  named("new_relic_license_key", "a New Relic licence key", "new_relic newrelic", `${HEX}{36}(?:NRAL|${HEX}{4})`, { revoke: "https://one.newrelic.com/api-keys" }),
  named("pagerduty_key", "a PagerDuty key", "pagerduty pager_duty", "[A-Za-z0-9_+-]{20}"),
  named("okta_token", "an Okta token", "okta", `00${URL64}{40}`),
  named("auth0_client_secret", "an Auth0 client secret", "auth0", `${URL64}{64}`),
  named("algolia_admin_key", "an Algolia admin key", "algolia_admin", `${HEX}{32}`),
  named("vultr_key", "a Vultr key", "vultr", `${UPPER}{36}`),
  named("scaleway_key", "a Scaleway secret key", "scaleway scw_secret", UUID),
  named("digitalocean_legacy_token", "an older DigitalOcean token", "digitalocean digital_ocean", `${HEX}{64}`, { revoke: "https://cloud.digitalocean.com/account/api/tokens" }),
  named("netlify_legacy_token", "an older Netlify token", "netlify", `${URL64}{43}`, { revoke: "https://app.netlify.com/user/applications" }),
  named("vercel_legacy_token", "an older Vercel token", "vercel", `${A62}{24}`, { revoke: "https://vercel.com/account/tokens" }),
  named("ngrok_token", "an ngrok token", "ngrok", `${A62}{27}_${A62}{20,22}`),
  named("circleci_legacy_token", "an older CircleCI token", "circleci circle_ci circle_token", `${HEX}{40}`, { revoke: "https://app.circleci.com/settings/user/tokens" }),
  named("travis_token", "a Travis CI token", "travis", `${URL64}{22}`),
  named("jenkins_token", "a Jenkins token", "jenkins", `(?:11)?${HEX}{32}`),
  named("sonar_legacy_token", "an older SonarQube token", "sonar", `${HEX}{40}`),
  named("atlassian_legacy_token", "an older Atlassian token", "atlassian jira confluence", `${A62}{24}`, { revoke: "https://id.atlassian.com/manage-profile/security/api-tokens" }),
  named("bitbucket_client_secret", "a Bitbucket client secret", "bitbucket", `${URL64}{64}`),
  named("crowdin_token", "a Crowdin token", "crowdin", `${HEX}{80}`),
  named("launchdarkly_token", "a LaunchDarkly token", "launchdarkly launch_darkly ld_", `(?:api|sdk)-${UUID}`),
  named("sentry_legacy_token", "an older Sentry token", "sentry", `${HEX}{64}`, { revoke: "https://sentry.io/settings/account/api/auth-tokens/" }),
  named("splunk_token", "a Splunk token", "splunk", UUID),
  named("opsgenie_key", "an Opsgenie key", "opsgenie", UUID),
  named("sumo_logic_key", "a Sumo Logic key", "sumo", `${A62}{64}`),
  named("confluent_secret", "a Confluent secret", "confluent", `${B64}{64}`),
  named("assemblyai_key", "an AssemblyAI key", "assemblyai assembly_ai", `${HEX}{32}`),
  named("deepgram_key", "a Deepgram key", "deepgram", `${HEX}{40}`),
  named("deepl_key", "a DeepL key", "deepl", `${UUID}(?::fx)?`),
  named("together_legacy_key", "an older Together AI key", "together", `${HEX}{64}`),
  named("kaggle_key", "a Kaggle key", "kaggle", `${HEX}{32}`),
  named("serpapi_key", "a SerpApi key", "serpapi serp_api", `${HEX}{64}`),
  named("paypal_secret", "a PayPal secret", "paypal", `E${URL64}{79}`),
  named("razorpay_secret", "a Razorpay secret", "razorpay", `${A62}{24}`),
  named("plaid_secret", "a Plaid secret", "plaid_secret", `${HEX}{30}`),
  named("coinbase_secret", "a Coinbase secret", "coinbase", `(?:${B64}{86}==|${URL64}{64})`),
  named("binance_key", "a Binance key", "binance", `${A62}{64}`),
  named("kraken_secret", "a Kraken secret", "kraken", `${B64}{86}==`),
  named("slack_signing_secret", "a Slack signing or client secret", "slack_signing slack_client_secret", `${HEX}{32}`, { revoke: "https://api.slack.com/apps" }),
  named("twitter_secret", "an X secret", "twitter", `(?:${A62}{50}|${A62}{45})`),
  named("twitch_secret", "a Twitch secret or token", "twitch_client_secret twitch_secret twitch_token twitch_oauth", `${LOWER}{30}`),
  named("spotify_secret", "a Spotify client secret", "spotify_client_secret spotify_secret", `${HEX}{32}`),
  named("messagebird_key", "a MessageBird key", "messagebird message_bird", `${A62}{25}`),
  named("mailjet_secret", "a Mailjet secret key", "mailjet_secret mailjet_api_secret mj_apikey_private", `${HEX}{32}`),
  named("sparkpost_key", "a SparkPost key", "sparkpost", `${HEX}{40}`),
  named("mattermost_token", "a Mattermost token", "mattermost", `${LOWER}{26}`),
  named("zendesk_token", "a Zendesk token", "zendesk", `${A62}{40}`),
  named("hubspot_legacy_key", "an older HubSpot key", "hubspot", UUID),
  named("asana_token", "an Asana token", "asana", `[12]/[0-9]{13,16}(?:/[0-9]{13,16})?:${HEX}{32}`),
  named("cloudinary_secret", "a Cloudinary secret", "cloudinary", `${URL64}{27}`),
]);

// deno-fmt-ignore
export const nearbyKinds = builtOnUse((): NearbyKind[] => [
  nearby("octopus_key", "an Octopus Deploy key", "octopus octo_", "API-", `${UPPER}{26,32}`),
  nearby("vault_legacy_token", "an older HashiCorp Vault token", "vault", "s.", `${A62}{24}`),
  nearby("exoscale_key", "an Exoscale key", "exoscale", "EXO", `${A62}{24,30}`),
  nearby("yandex_secret_key", "a Yandex Cloud secret key", "yandex", "YC", `${URL64}{38}`),
  nearby("yandex_iam_token", "a Yandex Cloud IAM token", "yandex", "t1.", `${URL64}{20,}\\.${URL64}{86}`),
  nearby("ngrok_key", "an ngrok key", "ngrok", "ak_ cr_", `${A62}{25,30}`),
  nearby("ionic_token", "an Ionic token", "ionic", "ion_", `${A62}{42}`),
  nearby("authress_key", "an Authress key", "authress", "sc_ ext_ scauth_ authress_", `${A62}{5,30}\\.${A62}{4,6}\\.acc[_-][a-z0-9-]{10,32}\\.[A-Za-z0-9+/_-]{30,120}${PADDING}`),
  nearby("clickhouse_secret", "a ClickHouse Cloud secret", "clickhouse", "4b1d", `${A62}{38}`),
  nearby("brave_key", "a Brave Search key", "brave", "BSA", `${URL64}{24,40}`),
  nearby("cursor_key", "a Cursor key", "cursor_api cursor.com", "key_", `${HEX}{64}`),
  nearby("checkout_key", "a Checkout.com secret key", "checkout", "sk_", UUID),
  nearby("column_key", "a Column key", "column_api column_key column.com", "live_", `${A62}{27}`),
  nearby("gocardless_token", "a GoCardless token", "gocardless", "live_", `${URL64}{40,42}`),
  nearby("lob_key", "a Lob key", "lob", "live_ test_", `${HEX}{35}`),
  nearby("ebay_secret", "an eBay secret", "ebay", "PRD-", `${HEX}{8,12}(?:-${HEX}{4}){3}-${HEX}{4,12}`),
  nearby("courier_key", "a Courier key", "courier", "pk_prod_ pk_test_", `${UPPER}{28}`),
  nearby("iex_key", "an IEX Cloud key", "iex", "sk_", `${LOWER}{32}`),
  nearby("databento_key", "a Databento key", "databento", "db-", `${A62}{29}`),
  nearby("ticket_tailor_key", "a Ticket Tailor key", "tailor", "sk_", `[0-9]{4}_[0-9]{6}_${HEX}{32}`),
  nearby("telnyx_key", "a Telnyx key", "telnyx", "KEY", `${URL64}{55}`),
  nearby("klaviyo_key", "a Klaviyo private key", "klaviyo", "pk_", `${LOWER}{34}`),
  nearby("clickup_token", "a ClickUp token", "clickup", "pk_", `[0-9]{7,9}_${A62}{32}`),
  nearby("close_key", "a Close key", "closecrm close_api close.com", "api_", `${A62}{22}\\.${A62}{22}`),
  nearby("fullstory_key", "a Fullstory key", "fullstory", "na1. eu1.", `${B64}{60,}`),
  nearby("rainforest_key", "a Rainforest key", "rainforest", "apikey_ sbx_apikey_", `${HEX}{64}`),
  nearby("salesblink_key", "a SalesBlink key", "salesblink", "key-", `${A62}{64}`),
  nearby("proof_key", "a Proof key", "proof", "prf_", `${URL64}{24,80}`),
  nearby("shutterstock_token", "a Shutterstock token", "shutterstock", "v2/", `${A62}{388}`),
]);

/** Every row of the three tables. */
export function allKinds(): (PrefixedKind | NamedKind)[] {
  return [...PREFIXED_KINDS, ...nearbyKinds(), ...namedKinds()];
}

let providers: Set<string> | undefined;

/** Providers whose name is an everyday word of programming, and so is followed by ids and digests. */
const EVERYDAY_WORD =
  /^(?:age|checkout|close|column|cursor|defined|deno|docker|git(?:hub|lab)|npm|persona|proof|render|segment|sentry)$/i;

/** Whether the word, in any case, is the whole name of a provider, such as `MAILGUN`. */
export function isProviderName(word: string): boolean {
  providers ??= new Set(
    allKinds().flatMap(({ id }) =>
      /^([a-z\d]+)_(?:auth_|api_|secret_|legacy_)?(?:key|token)$/.exec(id)?.[1] ?? []
    ),
  );
  return providers.has(word.toLowerCase()) && !EVERYDAY_WORD.test(word);
}

/** The kinds that code finds, since no single shape describes them. */
export const OTHER_KINDS = {
  privateKey: { id: "private_key", name: "a private key" },
  keyBody: { id: "key_body", name: "what may be part of a private key" },
  keyStore: { id: "key_store", name: "a store of private keys or passwords" },
  url: { id: "url_credentials", name: "a URL with a password" },
  signedUrl: { id: "url_signature", name: "a URL with an access key or signature" },
  login: { id: "login_password", name: "a password in a command or a call" },
  sentence: { id: "stated_password", name: "a password in a sentence" },
  declared: { id: "declared_secret", name: "a value that its file declares secret" },
  sealed: { id: "encrypted_value", name: "an encrypted value" },
  doubtful: { id: "unknown_field", name: "a value whose field is out of view" },
  assigned: { id: "config_credential", name: "a value assigned to a credential's name" },
  random: { id: "high_entropy_string", name: "a random-looking string" },
  literal: { id: "jev_api_key", name: "a model provider's API key" },
} as const;
