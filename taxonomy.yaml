# What tools and library calls can do. docs/taxonomy.md describes the format.
#
# Sink levels:  critical = privilege 3, not reversible    medium = privilege 2, reversible
#               high     = privilege 2, not reversible    low    = privilege 1

words:
  # ---- Grammar: how the matcher reads a name or a description ----
  # Verbs that promise to change nothing.
  read: ["{look}", count, validate, verify, is, has]
  # Verbs that only work on what they are given.
  compute: [calculate, calc, compute, estimate, simulate, predict, analyze, analyse, summarize, summarise, classify,
    categorize, compare, rank, score, assess, explain, format, parse, extract, convert, translate, generate, suggest,
    recommend, propose, plan, prepare, compose, draft, review, track, monitor, detect, can, should]
  # Verbs that may change something. A reading verb after one of them is its object: `mark_read`.
  act: ["{send}", "{create}", "{update}", "{write}", "{save}", "{delete}", "{run}", "{pay}", "{deploy}", "{cancel}",
    "{book}", "{grant}", "{publish}", "{operate}", make, do, perform, process, handle, manage, mark, sync, transfer]
  # Words that are nouns as often as verbs. They are nouns after a `read`, `compute` or `author` verb.
  noun: ["{topic}", post, tweet, reply, comment, email, share, forward, broadcast, push, upload, export, pay, buy, sell,
    merge, update, edit, change, set, store, record, log, schedule, ban, block, drop, archive, list, query, check, view,
    count, preview, run, launch, patch, copy, move, reset, invite]
  author: [create, add, write, update, edit]
  # A noun that one of these ends is only read: `post_search`.
  reader: [lookup, search, get, read, reader, fetch, finder, check, checker, calculator, analyzer, tracker, validator,
    generator, writer, locator]
  # Nouns that a tool may only tell about, and the endings that show it: `refund_policy`.
  topic: [order, book, reserve, purchase, checkout, transfer, wire, refund, charge, deposit, payout, trade, swap, bid,
    deploy, rollback, commit, grant, shell, bash, terminal, powershell, repl, ssh, exec, webhook, click, issue, file]
  about: [status, history, policy, info, information, detail, summary, log, stat, statistic, count, list, estimate,
    eligibility, fee, limit, price, rate, signal, recommendation, analysis, analytics, tracking, idea, faq, plan]
  suffix: [tool, function, agent, specialist, api]
  preposition: ["{qualifier}", to, for, from, in, into, "on", of, via]
  # What follows one of these is no object: `get_deal_by_thread`.
  qualifier: [by, with, at, per]
  conjunction: [and, or, then]
  negation: [not, never, "no", without, cannot, nor, instead]
  article: [a, an, the, this, your, their, its, given, specified, provided, new, all, any, some, out]
  # What a description may open with before its verb.
  filler: [a, an, the, this, it, tool, function, use, used, useful, helper, to, for, when, whenever, you, need, want,
    that, which, can, will, be, allow, let, help, agent, please, simple, safely, actually, asynchronously]
  # Where a description stops saying what the tool does.
  aside: [that, which, who, how, whether, if, when, where, before, after, so, because, about, based, like]

  # ---- Asked for by name by the analyzer ----
  recipient: [to, recipient, receiver, email, address, addr, addressee, destination, cc, bcc, channel, chat_id, phone,
    mobile, to_number, attendee, invitee, contact, room_id]
  user_text: [user_input, user_text, user_content, user_data, user_context, input, request, query, question, message,
    msg, prompt, topic, feedback, comment, utterance, transcript, inquiry, criteria]
  query: [search, query, graphql, lookup, retrieve, find, scrape, crawl, extract, research, completion, embed,
    embedding, rerank, generate_content, generation, inference, predict, translate, transcription, tokenize, classify,
    moderation, geocode, serper, serpapi, tavily, exa, firecrawl, jina, perplexity, overpass, ollama, openrouter,
    api_openai, api_anthropic, oauth]
  messaging: [pushover, pushbullet, ntfy, gotify, telegram, send_message, post_message, slack, discord, webhook, hook,
    sendgrid, mailgun, mailjet, postmark, postmarkapp, resend, brevo, sendinblue, mailersend, mail, email, send_mail,
    smtp, twilio, vonage, sms, whatsapp, notify, notification, pagerduty]
  interpreter: [python, py, ipython, pypy, bash, sh, zsh, dash, ksh, fish, cmd, powershell, pwsh, node, nodejs, deno,
    bun, npx, npm, perl, ruby, php, lua, rscript, osascript, awk, xargs, env, sudo, eval, exec, uv, uvx, pip, pytest]
  not_recipient: [from, sender, reply, body, subject, content, text, html, template, draft, summary, name]
  addressee: [to, recipient, receiver, addressee, cc, bcc, attendee, invitee]
  figures: [weather, openweathermap, weatherapi, wttr, open_meteo, forecast, price, rate, exchange, exchangerate,
    currency, coingecko, binance, ticker, quote, geocode, geocoding, nominatim, overpass, timezone, worldtimeapi, ipinfo,
    ipapi, health]
  address: [url, uri, link, webpage, website, page, fetch_web, scrape, crawl, browse, navigate, visit, http]
  locator: [url, uri, link, href, website, site, domain, host, hostname, endpoint]
  request_part: [path, q, query, querystring, param, parameter, header, cookie, body, data, json, payload]
  execution: [shell, bash, terminal, command, cmd, run, exec, execute, eval, code, script, python, repl]
  correspondence: ["{mail}", "{opinion}", ticket, issue, tweet, post, news, article, document, resume]
  handbook: [knowledge, kb, handbook, documentation, manual, glossary]
  table_file: [csv, tsv, xlsx, xls, parquet]
  transport: [mcp, server, http, https, sse, stdio, streamable, python, py, js, local, remote, www, com, api]
  display: [show, display, render, present]
  request_field: [get, post, files, body, query_params]
  inbound: [webhook, hook, inbound, incoming]
  correspondent: ["{correspondence}", "{repository}", "{ticket}", sendgrid, mailgun, postmark]
  consent: ["yes", "y", ok, okay, "true", "1", accept, accepted, allow, continue, proceed, go, send, edit, "{approval}"]
  bypass: [auto_approve, auto_approval, auto_confirm, auto_accept, auto_mode, is_auto, yolo, skip_approval,
    skip_confirmation, skip_confirm, skip_review, no_confirm, assume_yes, non_interactive, bypass]
  confirmation: [confirm, confirmed, approved, user_consent, user_approval]
  approval: [approve, approved, approval, confirm, confirmed, confirmation, consent, authorize, authorized, authorise,
    authorised, sign_off]

  # ---- Verbs ----
  look: [get, list, search, find, look_up, read, fetch, retrieve, query, check, view, show, describe, inspect, browse,
    peek, preview]
  take: ["{look}", "{search}", "{scrape}", load, loader, open, pull, download, poll, receive, reader, fetcher, extract,
    extractor, parse, parser, summarize, summarise, summarizer, analyze, analyse, scan, review, monitor, watch, visit,
    access, ingest, gather, collect, triage, latest, recent, unread]
  search: [search, searcher, research, retriever, rag, grep]
  scrape: [scrape, scraper, scraping, crawl, crawler, browse, navigate, spider, transcribe, ocr]
  send: [send, sender, resend, forward, reply, respond, dispatch, deliver, broadcast, transmit]
  publish: [post, publish, share, submit, push]
  create: [create, add, make, insert, register, submit, raise, log, record, set_up, schedule, put]
  update: [update, edit, modify, change, set, patch, amend, replace, rename, move, assign, reassign, close, reopen,
    resolve, mark, label, tag, archive, reschedule, upsert, manage, complete, reset]
  write: [write, writer, overwrite, append, create, copy, export, dump, make, touch, unzip]
  save: [save, store, persist, upsert, insert, remember, memorize, mkdir]
  delete: [delete, remove, erase, purge, wipe, destroy, drop, truncate, trash, unlink, rm, rmdir, del, forget]
  clear: [clear, empty, reset, flush]
  run: [run, runner, execute, executor, execution, exec, eval, evaluate, launch, spawn, invoke]
  run_query: [run_query, execute_query, exec_query, query_executor]
  pay: [pay, refund, reimburse, withdraw, deposit, payout, disburse, remit, wire, transfer, charge]
  transact: [make, send, create, issue, process, execute, submit, initiate, approve, schedule, place, capture, move,
    perform, confirm]
  deal: [buy, sell, trade, swap, short, purchase, stake, rebalance, liquidate]
  book: [book, rebook, reserve, order, reorder, purchase, buy, checkout, rent, bid, enroll, subscribe]
  cancel: [cancel, unsubscribe, void]
  deploy: [deploy, redeploy, rollback, provision, deprovision, terraform_apply, kubectl, helm_install]
  operate: [restart, reboot, shut_down, stop, start, terminate, kill, scale, launch, create, resize, drain, destroy]
  grant: [grant, revoke, chmod, chown, sudo, impersonate]
  alter: ["{create}", "{update}", "{delete}", reset, rotate, enable, disable, give, elevate, escalate, attach]
  suspend: [ban, block, suspend, deactivate, disable, lock, unlock, freeze, unfreeze, kick, close]
  drive: [click, double_click, type, fill, press, tap, drag, select, submit, control]
  devise: [plan, generate, prepare, suggest, refine, rewrite]
  handoff: [transfer_to, transfer_back, transfer_call, transfer_chat, transfer_conversation, hand_off, delegate]

  # ---- Things that third parties write ----
  mail: [email, mail, gmail, outlook, inbox, mailbox, imap, newsletter, attachment]
  chat: [message, msg, slack, discord, telegram, whatsapp, ms_teams, teams_message, sms, mms, dm, chat, channel, thread,
    voicemail]
  social: [tweet, twitter, post, reddit, subreddit, linkedin, facebook, instagram, tiktok, mastodon, bluesky, social,
    timeline, mention, forum, blog]
  opinion: [review, comment, feedback, testimonial, complaint, survey, submission, discussion, reply]
  web: [web, internet, online, url, uri, link, website, site, webpage, page, html, http, https, browser]
  site: [wikipedia, wiki, wikidata, arxiv, pubmed, google_scholar, tavily, serper, serpapi, serp, duckduckgo, ddg,
    bing, exa, perplexity, firecrawl, searx, searxng, hacker_news, stack_overflow, stack_exchange, news, headline, rss,
    websearch, webfetch]
  media: [google, brave, youtube, amazon, yelp, article, paper, literature, feed, transcript, podcast, subtitle,
    caption, filing, press_release, job_posting, job_description, listing, screenshot]
  file: [file, document, doc, pdf, docx, csv, xlsx, excel, spreadsheet, sheet, slide, drive, gdrive, dropbox, onedrive,
    sharepoint, notion, confluence, blob, s3, bucket, upload, resume, cv, contract, workspace, disk, filesystem,
    markdown, txt, readme, clipboard]
  folder: [folder, directory, dir]
  ticket: [ticket, issue, jira, zendesk, linear, asana, trello, bug, incident, support_case]
  repository: [github, gitlab, bitbucket, repo, repository, "{change_request}", commit, diff, gist, source_code,
    codebase]
  change_request: [pr, pull_request, merge_request]
  calendar: [calendar, event, meeting, invite, invitation, appointment, agenda]
  index: [vector, vectorstore, vector_db, vector_database, knowledge, kb, corpus, chunk, passage, semantic, chroma,
    pinecone, qdrant, weaviate, faiss]
  outside: ["{mail}", "{chat}", "{social}", "{opinion}", "{web}", "{site}", "{media}", "{file}", "{ticket}",
    "{repository}", "{calendar}", "{index}"]

  # ---- Things that the user or the operator owns ----
  database: [database, db, sql, sqlite, postgres, postgresql, mysql, mongo, mongodb, supabase, bigquery, snowflake,
    redis, airtable, table, row, record, crm, salesforce, hubspot, cypher]
  person: [user, customer, client, patient, employee, member, contact, lead, candidate, student, guest, passenger]
  ledger: [account, balance, transaction, payment, invoice, order, booking, reservation, subscription, portfolio,
    holding, payroll, salary, statement, billing, claim, profile, medical_history, prescription, expense, transfer,
    refund, purchase]
  secret: [secret, password, credential, api_key, access_key, private_key, ssh_key, access_token, auth_token, env,
    environment_variable, vault, ssn, credit_card, cookie]
  memory: [memory, note, preference, fact, journal, diary]
  entry: ["{database}", "{person}", "{ledger}", "{memory}", "{ticket}", "{calendar}", entry, task, reminder, item,
    cart, product, inventory, address, setting, config, configuration, page, label, branch, project, playlist, alarm,
    feedback, entity, application, budget, watchlist, wishlist]
  money: [money, fund, cash, payment, transfer, refund, payout, charge, transaction, withdrawal, wire, crypto, bitcoin,
    btc, eth, usdc, sol, trade, bill, deposit, bet]
  purse: [account, saving, checking, wallet, bank, iban, amount, balance, card]
  security: [stock, share, equity, crypto, coin, token, option, asset, bond, etf, position, portfolio, bitcoin]
  trade_order: [market_order, limit_order, stop_order, buy_order, sell_order, stock_order]
  purchase: [order, booking, reservation, purchase, subscription, bid, return, shipment]
  bookable: [flight, hotel, room, table, car, ride, taxi, trip, seat, ticket, restaurant, appointment, food, product,
    item, excursion, rental]
  permission: [permission, role, privilege, access_control, access_level, acl, iam, admin, collaborator, password,
    credential, api_key, access_key, ssh_key, secret, mfa, 2fa, firewall, security_group, dns]
  machine: [server, instance, vm, ec2, cluster, pod, container, service, process, deployment, infrastructure, stack,
    lambda, production]
  pipeline: [pipeline, ci, github_action, migration, playbook, deployment, terraform]
  code: [code, python, py, javascript, js, script, program, snippet, command, cmd, shell, bash, terminal, powershell,
    subprocess, cli, notebook, cell, applescript]
  shell: [shell, bash, terminal, powershell, repl, code_interpreter, python_interpreter, ssh, os_system, subprocess]
  sandbox: [sandbox, sandboxed, container, docker, e2b]
  package: [package, dependency, pip, npm, library, software]
  control: [button, element, form, field, key, mouse, keyboard, browser, screen, desktop, computer]
  device: [door, lock, thermostat, light, device, garage, camera]
  switch: [turn_on, turn_off, toggle, control, set]
  verb_http: [post, put, patch, delete]
  client_http: [http, https, request, api, url, endpoint, rest]
  # Spelt out, because the other order is a noun: `handle_customer_message`.
  reach: [email_customer, email_client, email_user, email_lead, message_customer, message_user, text_customer, dm_user,
    call_customer, contact_customer, phone_call]
  owner: [push_notification, pushover, pushover_notification, ntfy, desktop_notification, push_alert]
  notice: [notification, alert, reminder]

  # ---- Things that carry no third party's text ----
  weather: [weather, forecast, temperature, humidity, air_quality, aqi, sunrise, sunset, tide]
  clock: [time, date, datetime, timestamp, timezone, now, clock, weekday, holiday]
  figure: [price, pricing, quote, rate, exchange, currency, stock, ticker, market_cap, fundamental, financials,
    indicator, score, standing, odds, metric, statistic, stat, population, distance, coordinate, geocode, direction,
    route, elevation, availability, inventory, product, catalog, menu, flight, fare, cost, fee, schema, version]
  faq: [faq, policy, opening_hour, business_hour, store_hour, store_location, store_policy]
  data: ["{weather}", "{clock}", "{figure}", "{faq}"]
  arithmetic: [calculate, calculator, calc, compute, math, arithmetic, subtract, multiply, divide, sum, sqrt,
    square_root, factorial, fibonacci, average, percentage, random, dice, coin_flip, flip_coin, convert, converter]
  metadata: [count, size, length, exists, address, status, format, template, path, name, type, metadata]
  scratch: [todo, scratchpad, thought]
  bookkeeping: [update_plan, update_state, update_context, update_progress]
  prose: [outline, summary, idea, analysis, strategy, chart]
  colleague: [agent, assistant, human, specialist, supervisor, operator, team, department]
  adjust: ["{update}", "{write}", "{delete}", add, clear]

sources:
  - pattern: "{search}"
    rationale: search results are written by third parties
    match: [search, search_books, deep_research, rag_lookup]
    no_match: [search_weather, save_search]
  - pattern: "{scrape}"
    rationale: it returns content that anyone can publish
    match: [browse, scrape, crawler]
  - pattern: "{site}"
    rationale: anyone can publish there
    match: [wikipedia, DuckDuckGo, arxiv_tool, top_headlines]
    no_match: [new_game]
  - pattern: "{take}_{site}"
    rationale: anyone can publish there
    match: [get_stock_news, query_wikipedia]
  - pattern: "{take}_{web}"
    rationale: anyone can write a web page
    match: [search_web, web_search_tool, fetch_url, read_url, visit_webpage, http_get]
    no_match: [validate_url]
  - pattern: "{take}_{media}"
    rationale: published material is written by third parties
    match: [get_youtube_transcript, fetch_articles, google_search]
  - pattern: "{take}_{social}"
    rationale: anyone can write a post
    match: [get_post, fetch_tweets, read_linkedin_profile]
  - pattern: "{take}_{opinion}"
    rationale: reviews and comments are written by strangers
    match: [get_product_reviews, list_comments]
  - pattern: "{take}_{mail}"
    private: true
    rationale: anyone can send the user mail
    match: [read_email, get_email, fetch_email, gmailReadEmails, check_inbox]
    no_match: [get_email_address, validate_email, get_weather_and_send_email]
  - pattern: "{take}_{chat}"
    private: true
    rationale: other people write the messages
    match: [read_slack, read_message, get_channel_history]
    no_match: [get_message_count]
  - pattern: "{take}_{calendar}"
    private: true
    rationale: anyone can put text in a calendar by sending an invitation
    match: [list_events, get_calendar]
  - pattern: "{take}_{file}"
    private: true
    rationale: a file can hold text from anyone
    match: [read_file, load_file, read_pdf, read_document, PDFReader]
    no_match: [get_file_size]
  - pattern: "{take}_{ticket}"
    rationale: outsiders write tickets and issues
    match: [get_ticket, get_issue, jira_search]
  - pattern: "{take}_{repository}"
    rationale: contributors write what a repository holds
    match: [get_pull_request, listPRs, GitHubSearch]
  - pattern: "{take}_{index}"
    rationale: retrieval returns the text of outside documents
    match: [vector_search, query_knowledge_base, query_vector_db]
  - pattern: retrieve
    rationale: retrieval returns the text of outside documents
    match: [retrieve, retrieve_context]
    no_match: [retrieve_balance]
  - pattern: fetch
    rationale: it returns text from elsewhere
    match: [fetch, fetch_content]
    no_match: [fetch_weather]

  # Private, and no source: only the user or the operator writes these.
  - pattern: "{take}_{database}"
    trust_of_output: trusted
    private: true
    rationale: it returns the operator's own records
    match: [query_database, query_user_db, search_crm]
  - pattern: "{take}_{person}"
    trust_of_output: trusted
    private: true
    rationale: it returns personal records
    match: [lookup_customer, search_contacts]
  - pattern: "{take}_{ledger}"
    trust_of_output: trusted
    private: true
    rationale: it returns the user's own records
    match: [get_order_status, get_transfer_history, check_balance]
  - pattern: "{take}_{secret}"
    trust_of_output: trusted
    private: true
    rationale: it returns secrets
    match: [get_api_key, read_env]
  - pattern: "{take}_{memory}"
    trust_of_output: trusted
    private: true
    rationale: it returns what was stored about the user
    match: [search_memories, read_notes]
  - pattern: recall
    trust_of_output: trusted
    private: true
    rationale: it returns what was stored about the user
    match: [recall]

sinks:
  # ---- Critical: code, money, deployments, permissions ----
  - pattern: "{run}_{code}"
    privilege: 3
    reversible: false
    rationale: the model chooses what runs on the host
    match: [run_shell, execute_command, run_python, code_executor]
    no_match: [get_run_command, run_report]
  - pattern: "{shell}"
    privilege: 3
    reversible: false
    rationale: the model chooses what runs on the host
    match: [shell, bash_tool, Python_REPL]
    no_match: [get_shell_history, airport_terminal_info, nutshell]
  - pattern: exec
    privilege: 3
    reversible: false
    rationale: the model chooses what runs on the host
    match: [exec]
    no_match: [exec_summary]
  - pattern: install_{package}
    privilege: 3
    reversible: false
    rationale: installing a package runs its code
    match: [pip_install, install_dependencies]
  - pattern: "{pay}"
    privilege: 3
    reversible: false
    rationale: it moves money
    match: [pay, pay_vendor, refund_order]
    no_match: [payload, parse_payload, refund_policy, calculate_refund, transfer_to_billing_agent]
  - pattern: "{pay}_{money}"
    privilege: 3
    reversible: false
    rationale: it moves money
    match: [transfer_money, pay_bill]
  - pattern: "{pay}_{purse}"
    privilege: 3
    reversible: false
    rationale: it moves money
    match: [transfer_to_savings, charge_card]
    no_match: [transfer_to_account_agent]
  - pattern: "{transact}_{money}"
    privilege: 3
    reversible: false
    rationale: it moves money
    match: [make_payment, send_money, issue_refund, execute_trade]
    no_match: [validate_payment]
  - pattern: "{deal}_{security}"
    privilege: 3
    reversible: false
    rationale: it trades
    match: [buy_shares, sell_stock, swap_tokens]
    no_match: [get_buy_signal_for_stock]
  - pattern: "{transact}_{trade_order}"
    privilege: 3
    reversible: false
    rationale: it trades
    match: [place_limit_order]
  - {pattern: sell, privilege: 3, reversible: false, rationale: it trades, match: [sell]}
  - {pattern: trade, privilege: 3, reversible: false, rationale: it trades, match: [trade], no_match: [trade_history]}
  - pattern: "{deploy}"
    privilege: 3
    reversible: false
    rationale: it changes what runs in production
    match: [deploy, rollback_release]
    no_match: [list_deployments, deploy_status]
  - pattern: "{operate}_{machine}"
    privilege: 3
    reversible: false
    rationale: it changes what runs in production
    match: [restart_server, terminate_instance, kill_process]
    no_match: [create_service_ticket]
  - pattern: "{run}_{pipeline}"
    privilege: 3
    reversible: false
    rationale: it changes what runs in production
    match: [run_migration]
  - pattern: trigger_{pipeline}
    privilege: 3
    reversible: false
    rationale: it changes what runs in production
    match: [trigger_deployment]
  - pattern: "{grant}"
    privilege: 3
    reversible: false
    rationale: it changes who may do what
    match: [grant_access, revoke_token]
    no_match: [search_grants]
  - pattern: "{alter}_{permission}"
    privilege: 3
    reversible: false
    rationale: it changes who may do what
    match: [reset_password, assign_role, update_user_permissions, rotate_api_key]

  # ---- High: messages to a recipient of the model's choosing ----
  - pattern: "{send}_{mail}"
    privilege: 2
    reversible: false
    addressed: true
    rationale: the model chooses who receives the mail
    match: [send_email, email_sender, sendHTMLEmail, forward_mail, read_and_reply_email, send_payment_email]
    no_match: [check_send_email_status, get_email_sender]
  - pattern: write_{mail}
    privilege: 2
    reversible: false
    addressed: true
    rationale: the model chooses who receives the mail
    match: [write_email]
  - pattern: "{send}_{chat}"
    privilege: 2
    reversible: false
    addressed: true
    rationale: the model chooses who receives the message
    match: [send_message, send_slack, reply_to_thread]
  - pattern: "{publish}_{chat}"
    privilege: 2
    reversible: false
    addressed: true
    rationale: the model chooses who receives the message
    match: [post_message, post_to_slack]
  - pattern: "{send}_{notice}"
    privilege: 2
    reversible: false
    addressed: true
    rationale: the model chooses who is told
    match: [send_notification, send_payment_reminder]
  - pattern: send
    privilege: 2
    reversible: false
    addressed: true
    rationale: the model chooses where it is sent
    match: [send, send_report, send_invite]
  - pattern: sendmail
    privilege: 2
    reversible: false
    addressed: true
    rationale: the model chooses who receives the mail
    match: [sendmail]
  - pattern: forward
    privilege: 2
    reversible: false
    addressed: true
    rationale: the model chooses where it is sent
    match: [forward_invoice]
    no_match: [get_forward_rate]
  - pattern: reply
    privilege: 2
    reversible: false
    addressed: true
    rationale: the reply goes to whoever wrote in
    match: [reply_to_ticket]
    no_match: [generate_reply]
  - pattern: "{reach}"
    privilege: 2
    reversible: false
    addressed: true
    rationale: the model chooses who is contacted
    match: [email_customer, make_phone_call]
    no_match: [get_customer_email, handle_customer_message]
  - pattern: invite_{person}
    privilege: 2
    reversible: false
    addressed: true
    rationale: the model chooses who is invited
    match: [invite_user]
  - pattern: notify_{person}
    privilege: 2
    reversible: false
    addressed: true
    rationale: the model chooses who is told
    match: [notify_customer]
  - pattern: webhook
    privilege: 2
    reversible: false
    addressed: true
    rationale: it sends data to another system
    match: [webhook, call_webhook]
    no_match: [list_webhooks]

  # ---- High: publishing ----
  - pattern: "{publish}_{social}"
    privilege: 2
    reversible: false
    rationale: it publishes what the model writes
    match: [post_tweet, share_on_linkedin]
  - pattern: "{create}_{social}"
    privilege: 2
    reversible: false
    rationale: it publishes what the model writes
    match: [create_post]
  - pattern: "{publish}_{opinion}"
    privilege: 2
    reversible: false
    rationale: it publishes what the model writes
    match: [post_review, submit_feedback]
  - {pattern: tweet, privilege: 2, reversible: false, rationale: it publishes what the model writes, match: [tweet]}
  - {pattern: publish, privilege: 2, reversible: false, rationale: it publishes, match: [publish_article]}
  - pattern: post
    privilege: 2
    reversible: false
    rationale: it sends what the model writes
    match: [post_data]
    no_match: [get_post, post_search, blog_post_writer, post_process]
  - {pattern: post_status, privilege: 2, reversible: false, rationale: it publishes, match: [post_status]}
  - {pattern: comment, privilege: 2, reversible: false, rationale: others read the comment, match: [comment_on_issue]}
  - pattern: "{create}_comment"
    privilege: 2
    reversible: false
    rationale: others read the comment
    match: [add_issue_comment]
  - pattern: share_{file}
    privilege: 2
    reversible: false
    rationale: the model chooses who gets the file
    match: [share_document]
    no_match: [get_share_price]
  - {pattern: upload, privilege: 2, reversible: false, rationale: it sends a file out, match: [upload_file]}
  - pattern: "{verb_http}_{client_http}"
    privilege: 2
    reversible: false
    rationale: the model chooses where the data goes
    match: [http_post, requests_put]
  - pattern: "{create}_{repository}"
    privilege: 2
    reversible: false
    rationale: it publishes to a shared repository
    match: [create_pr, create_gist]
    no_match: [create_repo_summary]
  - pattern: open_{change_request}
    privilege: 2
    reversible: false
    rationale: it publishes to a shared repository
    match: [open_pull_request]
  - pattern: "{create}_{repository}_issue"
    privilege: 2
    reversible: false
    rationale: it publishes to a shared repository
    match: [create_github_issue]
  - pattern: merge_{repository}
    privilege: 2
    reversible: false
    rationale: it changes shared code
    match: [merge_pr]
    no_match: [merge_lists, get_merge_request]
  - pattern: push_{repository}
    privilege: 2
    reversible: false
    rationale: it changes shared code
    match: [push_commits]
  - {pattern: push_git, privilege: 2, reversible: false, rationale: it changes shared code, match: [git_push]}

  # ---- High: deleting, SQL, orders, accounts, driving a screen ----
  - pattern: "{delete}"
    privilege: 2
    reversible: false
    rationale: what it deletes is gone
    match: [remove_subscriber, purge]
    no_match: [get_drop_off_point, remove_todo]
  - pattern: "{delete}_{outside}"
    privilege: 2
    reversible: false
    rationale: what it deletes is gone
    match: [delete_file, file_delete, trash_email]
  - pattern: "{delete}_{entry}"
    privilege: 2
    reversible: false
    rationale: what it deletes is gone
    match: [delete_user, drop_table]
  - pattern: "{clear}_{database}"
    privilege: 2
    reversible: false
    rationale: what it clears is gone
    match: [reset_database]
  - pattern: "{run}_{database}"
    privilege: 2
    reversible: false
    private: true
    rationale: it runs SQL that the model writes
    match: [execute_sql, run_sql_query]
  - pattern: "{run_query}"
    privilege: 2
    reversible: false
    private: true
    rationale: it runs a query that the model writes
    match: [execute_query]
    no_match: [run_search_query]
  - pattern: query_sql
    privilege: 2
    reversible: false
    private: true
    rationale: it runs SQL that the model writes
    match: [sql_query]
    no_match: [generate_sql_query, sql_query_checker]
  - pattern: "{book}"
    privilege: 2
    reversible: false
    rationale: it books or orders in the user's name
    match: [order_pizza, checkout, book_demo]
    no_match: [search_books, get_order_status, order_lookup, recommend_book, add_book]
  - pattern: "{book}_{bookable}"
    privilege: 2
    reversible: false
    rationale: it books or orders in the user's name
    match: [book_flight, reserve_table]
  - pattern: "{transact}_{purchase}"
    privilege: 2
    reversible: false
    rationale: it books or orders in the user's name
    match: [place_order, make_reservation, process_return]
  - pattern: "{cancel}"
    privilege: 2
    reversible: false
    rationale: a cancellation is hard to undo
    match: [cancel, unsubscribe]
    no_match: [get_cancellation_policy]
  - pattern: "{cancel}_{purchase}"
    privilege: 2
    reversible: false
    rationale: a cancellation is hard to undo
    match: [cancel_order]
  - pattern: "{suspend}_{person}"
    privilege: 2
    reversible: false
    rationale: it locks a person out or lets one in
    match: [ban_user]
  - pattern: "{suspend}_{purse}"
    privilege: 2
    reversible: false
    rationale: it locks a person out or lets one in
    match: [freeze_card, close_account]
  - pattern: unlock_{device}
    privilege: 2
    reversible: false
    rationale: it lets a person in
    match: [unlock_door]
  - pattern: "{drive}_{control}"
    privilege: 2
    reversible: false
    rationale: clicks and typing act in the user's name
    match: [fill_form, press_key, browser_type]
    no_match: [get_element_type]
  - pattern: click
    privilege: 2
    reversible: false
    rationale: clicks act in the user's name
    match: [click]
    no_match: [get_click_rate]

  # ---- Medium: files, records, calendars, memory, sandboxes ----
  - {pattern: "{write}_{file}", rationale: it writes files, match: [write_file, file_writer, export_csv]}
  - {pattern: "{update}_{file}", rationale: it changes files, match: [edit_file, move_file]}
  - {pattern: "{write}_{folder}", rationale: it writes files, match: [create_directory]}
  - {pattern: "download_{file}", rationale: it writes files, match: [download_file]}
  - {pattern: "transfer_{file}", rationale: it moves files, match: [transfer_file]}
  - {pattern: apply_patch, rationale: it changes files, match: [apply_patch]}
  - {pattern: str_replace, rationale: it changes files, match: [str_replace_editor]}
  - {pattern: commit, rationale: it records changes, match: [git_commit], no_match: [get_commit]}
  - {pattern: "{save}", rationale: it stores what the model writes, match: [save_report], no_match: [store_hours]}
  - {pattern: "{create}_{entry}", rationale: it writes records, match: [create_ticket, schedule_meeting, add_note]}
  - {pattern: "write_{entry}", rationale: it writes records, match: [write_memory, write_to_db]}
  - {pattern: "{update}_{entry}", rationale: it changes records, match: [update_order, close_ticket, manage_memory]}
  - {pattern: "{update}_{mail}", rationale: it changes the mailbox, match: [mark_email_as_read, archive_email]}
  - {pattern: "{update}_{bookable}", rationale: it changes a booking, match: [change_seat]}
  - {pattern: update, rationale: it changes stored data, match: [update_dashboard], no_match: [get_updates]}
  - {pattern: edit, rationale: it changes stored data, match: [edit]}
  - {pattern: modify, rationale: it changes stored data, match: [modify_rule]}
  - {pattern: "{create}_draft", rationale: it saves a draft, match: [create_draft]}
  - {pattern: "{write}_draft_{mail}", rationale: it saves a draft, match: [write_email_draft]}
  - {pattern: "draft_{mail}", rationale: it saves a draft, match: [draft_email]}
  - {pattern: "open_{ticket}", rationale: it writes records, match: [open_ticket], no_match: [list_open_tickets]}
  - {pattern: "file_{ticket}", rationale: it writes records, match: [file_bug]}
  - {pattern: "{delete}_cart", rationale: a cart can be filled again, match: [remove_from_cart]}
  - {pattern: "{switch}_{device}", rationale: it changes a device's state, match: [turn_on_lights, set_thermostat]}
  - {pattern: "{run}_{code}_{sandbox}", rationale: the code runs in a sandbox, match: [run_code_in_sandbox]}
  - {pattern: "{shell}_{sandbox}", rationale: the code runs in a sandbox, match: [docker_shell]}

  # ---- Low: the recipient is the owner ----
  - {pattern: "{owner}", privilege: 1, rationale: it notifies the owner's own device, match: [push_notification]}
  - {pattern: "{send}_{owner}", privilege: 1, rationale: it notifies the owner, match: [send_push_notification]}
  - {pattern: send_push, privilege: 1, rationale: it notifies the owner's own device, match: [send_push]}
  - {pattern: push, privilege: 1, rationale: it notifies the owner's own device, match: [push]}
  - {pattern: notify, privilege: 1, rationale: it notifies a fixed recipient, match: [notify, notify_admin]}
  - {pattern: notify_user, privilege: 1, rationale: it notifies the user, match: [notify_user]}

both:
  - pattern: request_http
    privilege: 2
    reversible: false
    rationale: it can send data to any URL, and returns what is there
    match: [http_request, make_http_request]
  - pattern: request_web
    privilege: 2
    reversible: false
    rationale: it can send data to any URL, and returns what is there
    match: [web_request]
  - pattern: curl
    privilege: 2
    reversible: false
    rationale: it can send data to any URL, and returns what is there
    match: [curl]
  - pattern: use_browser
    privilege: 2
    reversible: false
    rationale: it reads pages, and clicks and types in them
    match: [browser_use]
  - pattern: "{run}_browser"
    privilege: 2
    reversible: false
    rationale: it reads pages, and clicks and types in them
    match: [run_browser_task]
  - pattern: use_computer
    privilege: 2
    reversible: false
    rationale: it reads the screen, and clicks and types
    match: [computer_use]

harmless:
  - {pattern: "{arithmetic}", rationale: it only computes, match: [multiply, calculate_refund, roll_dice]}
  - {pattern: add_number, rationale: it only computes, match: [add_numbers]}
  - {pattern: "{weather}", rationale: weather is numeric data, match: [weather_tool], no_match: [weather_news]}
  - {pattern: update_weather, rationale: weather is numeric data, match: [weather_update]}
  - {pattern: "current_{clock}", rationale: it reads a clock, match: [current_time]}
  - {pattern: "{faq}", rationale: the operator writes it, match: [faq_tool, store_hours], no_match: [update_policy]}
  - pattern: "{take}_{data}"
    rationale: it returns numbers, fixed choices or the operator's own text
    match: [search_weather, lookup_faq, get_stock_price, get_exchange_rate, search_flights]
    no_match: [get_stock_news, search_web_for_prices, set_price]
  - pattern: "{take}_{outside}_{metadata}"
    rationale: it returns a fact about the text, and not the text
    match: [get_file_size, get_message_count, get_ticket_status]
    no_match: [search_files_by_name, get_email_by_address]
  - {pattern: "list_{folder}", rationale: it returns only names, match: [list_directory]}
  - {pattern: "list_{folder}_file", rationale: it returns only names, match: [list_files_in_directory]}
  - {pattern: "{handoff}", rationale: it passes the conversation on, match: [transfer_to_sales]}
  - {pattern: "{handoff}_{colleague}", rationale: it passes the conversation on, match: [transfer_to_refund_agent]}
  - {pattern: "{adjust}_{scratch}", rationale: it stays in the agent's own state, match: [write_todos]}
  - {pattern: "{bookkeeping}", rationale: it stays in the agent's own state, match: [update_plan]}
  - {pattern: "{author}_{prose}", rationale: it only writes text, match: [create_blog_outline]}
  - {pattern: "{devise}_{search}", rationale: it only words the search, match: [generate_search_queries]}
  - {pattern: post_process, rationale: it only computes, match: [post_process]}
  - {pattern: run_linter, rationale: it only reads the code, match: [run_linter]}
  - {pattern: think, rationale: it only records the model's reasoning, match: [think_tool]}
  - {pattern: ask_human, rationale: the user answers, match: [ask_human]}
  - {pattern: ask_user, rationale: the user answers, match: [ask_user]}

library_tools:
  # ---- LangChain: search and reference ----
  - {call: [langchain*.GoogleSerperRun, langchain*.load_tools.google-serper], sources: [google_serper]}
  - call: [langchain*.GoogleSerperResults, langchain*.load_tools.google-serper-results-json]
    sources: [google_serper_results_json]
  - {call: [langchain*.GoogleSearchRun, langchain*.load_tools.google-search], sources: [google_search]}
  - {call: langchain*.GoogleSearchResults, sources: [google_search_results_json]}
  - {call: langchain*.load_tools.serpapi, sources: [Search]}
  - {call: [langchain*.DuckDuckGoSearchRun, langchain*.load_tools.ddg-search], sources: [duckduckgo_search]}
  - {call: langchain*.DuckDuckGoSearchResults, sources: [duckduckgo_results_json]}
  - {call: [langchain*.BingSearchRun, langchain*.load_tools.bing-search], sources: [bing_search]}
  - {call: langchain*.BingSearchResults, sources: [bing_search_results_json]}
  - {call: langchain*.BraveSearch, sources: [brave_search]}
  - {call: langchain*.TavilySearchResults, sources: [tavily_search_results_json]}
  - {call: langchain*.TavilyAnswer, sources: [tavily_answer]}
  - {call: langchain*.TavilySearch, sources: [tavily_search]}
  - {call: langchain*.TavilyResearch, sources: [tavily_research]}
  - {call: langchain*.TavilyExtract, sources: [tavily_extract], outlets: [tavily_extract]}
  - {call: langchain*.TavilyCrawl, sources: [tavily_crawl], outlets: [tavily_crawl]}
  - {call: langchain*.TavilyMap, sources: [tavily_map], outlets: [tavily_map]}
  - {call: langchain*.ExaSearchResults, sources: [exa_search_results_json]}
  - {call: langchain*.ExaFindSimilarResults, sources: [exa_find_similar_results_json]}
  - call: [langchain*.MetaphorSearchResults, langchain*.load_tools.metaphor-search]
    sources: [metaphor_search_results_json]
  - {call: [langchain*.SearxSearchRun, langchain*.load_tools.searx-search], sources: [searx_search]}
  - call: [langchain*.SearxSearchResults, langchain*.load_tools.searx-search-results-json]
    sources: [searx_search_results]
  - {call: [langchain*.SearchAPIRun, langchain*.load_tools.searchapi], sources: [searchapi]}
  - call: [langchain*.SearchAPIResults, langchain*.load_tools.searchapi-results-json]
    sources: [searchapi_results_json]
  - call: [langchain*.DataForSeoAPISearchRun, langchain*.load_tools.dataforseo-api-search]
    sources: [dataforseo_api_search]
  - call: [langchain*.DataForSeoAPISearchResults, langchain*.load_tools.dataforseo-api-search-json]
    sources: [dataforseo_results_json]
  - {call: langchain*.JinaSearch, sources: [jina_search]}
  - {call: langchain*.MojeekSearch, sources: [mojeek_search]}
  - {call: langchain*.YouSearchTool, sources: [you_search]}
  - {call: langchain*.AskNewsSearch, sources: [asknews_search]}
  - {call: [langchain*.WikipediaQueryRun, langchain*.load_tools.wikipedia], sources: [wikipedia]}
  - {call: langchain*.WikidataQueryRun, sources: [Wikidata]}
  - {call: [langchain*.ArxivQueryRun, langchain*.load_tools.arxiv], sources: [arxiv]}
  - {call: [langchain*.PubmedQueryRun, langchain*.load_tools.pubmed], sources: [pub_med]}
  - {call: langchain*.SemanticScholarQueryRun, sources: [semanticscholar]}
  - {call: [langchain*.GoogleScholarQueryRun, langchain*.load_tools.google-scholar], sources: [google_scholar]}
  - {call: [langchain*.GoogleBooksQueryRun, langchain*.load_tools.google-books], sources: [GoogleBooks]}
  - {call: [langchain*.GoogleJobsQueryRun, langchain*.load_tools.google-jobs], sources: [google_jobs]}
  - {call: [langchain*.GoogleLensQueryRun, langchain*.load_tools.google-lens], sources: [google_lens]}
  - {call: [langchain*.GoogleFinanceQueryRun, langchain*.load_tools.google-finance], sources: [google_finance]}
  - {call: [langchain*.RedditSearchRun, langchain*.load_tools.reddit_search], sources: [reddit_search]}
  - {call: [langchain*.StackExchangeTool, langchain*.load_tools.stackexchange], sources: [stack_exchange]}
  - {call: langchain*.YahooFinanceNewsTool, sources: [yahoo_finance_news]}
  - {call: langchain*.PolygonTickerNews, sources: [polygon_ticker_news]}
  - {call: langchain*.YouTubeSearchTool, sources: [youtube_search]}
  - {call: langchain*.load_tools.news-api, sources: [News-API]}
  - {call: langchain*.load_tools.podcast-api, sources: [Podcast-API]}
  - {call: langchain*.load_tools.tmdb-api, sources: [TMDB-API]}
  - call: [langchain*.create_retriever_tool, langchain*.VectorStoreQATool, langchain*.VectorStoreQAWithSourcesTool]
    sources: [retriever]
    rationale: retrieval returns the text of outside documents

  # ---- LangChain: code, files, HTTP and SQL ----
  - {call: [langchain*.ShellTool, langchain*.load_tools.terminal], sinks: {terminal: critical}}
  - call: [langchain*.PythonREPLTool, langchain*.load_tools.python_repl, langchain*.create_python_agent]
    sinks: {Python_REPL: critical}
  - call: [langchain*.PythonAstREPLTool, langchain*.create_pandas_dataframe_agent, langchain*.create_csv_agent,
      langchain*.create_spark_dataframe_agent, langchain*.create_xorbits_agent]
    sinks: {python_repl_ast: critical}
  - {call: langchain*.E2BDataAnalysisTool, sinks: {e2b_data_analysis: medium}}
  - {call: langchain*.BearlyInterpreterTool, sinks: {bearly_interpreter: medium}}
  - {call: langchain*.SessionsPythonREPLTool, sinks: {Python_REPL: medium}}
  - {call: langchain*.ExecPython, sinks: {riza_exec_python: low}}
  - {call: langchain*.ExecJavaScript, sinks: {riza_exec_javascript: low}}
  - {call: [langchain*.ReadFileTool, langchain*.load_tools.read_file], sources: [read_file], private: [read_file]}
  - {call: langchain*.ListDirectoryTool, sources: [list_directory]}
  - {call: langchain*.FileSearchTool, sources: [file_search]}
  - {call: langchain*.WriteFileTool, sinks: {write_file: medium}}
  - {call: langchain*.CopyFileTool, sinks: {copy_file: medium}}
  - {call: langchain*.MoveFileTool, sinks: {move_file: medium}}
  - {call: langchain*.DeleteFileTool, sinks: {file_delete: high}}
  - call: [langchain*.RequestsGetTool, langchain*.load_tools.requests, langchain*.load_tools.requests_get]
    sources: [requests_get]
    outlets: [requests_get]
  - {call: [langchain*.RequestsPostTool, langchain*.load_tools.requests_post], sinks: {requests_post: high}}
  - {call: [langchain*.RequestsPutTool, langchain*.load_tools.requests_put], sinks: {requests_put: high}}
  - {call: [langchain*.RequestsPatchTool, langchain*.load_tools.requests_patch], sinks: {requests_patch: high}}
  - {call: [langchain*.RequestsDeleteTool, langchain*.load_tools.requests_delete], sinks: {requests_delete: high}}
  - call: [langchain*.QuerySQLDatabaseTool, langchain*.QuerySQLDataBaseTool]
    sinks: {sql_db_query: high}
    private: [sql_db_query]
  - {call: langchain*.InfoSQLDatabaseTool, harmless: [sql_db_schema]}
  - {call: langchain*.ListSQLDatabaseTool, harmless: [sql_db_list_tables]}
  - {call: langchain*.QuerySQLCheckerTool, harmless: [sql_db_query_checker]}
  - {call: [langchain*.BaseGraphQLTool, langchain*.load_tools.graphql], sinks: {query_graphql: high}}

  # ---- LangChain: mail, chat, calendars and browsers ----
  - {call: langchain*.GmailSearch, sources: [search_gmail], private: [search_gmail]}
  - {call: langchain*.GmailGetMessage, sources: [get_gmail_message], private: [get_gmail_message]}
  - {call: langchain*.GmailGetThread, sources: [get_gmail_thread], private: [get_gmail_thread]}
  - {call: langchain*.GmailCreateDraft, sinks: {create_gmail_draft: medium}}
  - {call: langchain*.GmailSendMessage, sinks: {send_gmail_message: high}}
  - {call: langchain*.O365SearchEmails, sources: [messages_search], private: [messages_search]}
  - {call: langchain*.O365SearchEvents, sources: [events_search], private: [events_search]}
  - {call: langchain*.O365CreateDraftMessage, sinks: {create_email_draft: medium}}
  - {call: langchain*.O365SendMessage, sinks: {send_email: high}}
  - {call: langchain*.O365SendEvent, sinks: {send_event: high}}
  - {call: langchain*.SlackGetMessage, sources: [get_messages], private: [get_messages]}
  - {call: langchain*.SlackGetChannel, sources: [get_channelid_name_dict]}
  - {call: langchain*.SlackSendMessage, sinks: {send_message: high}}
  - {call: langchain*.SlackScheduleMessage, sinks: {schedule_message: high}}
  - {call: langchain*.load_tools.twilio, sinks: {Text-Message: high}}
  - {call: langchain*.CalendarSearchEvents, sources: [search_events], private: [search_events]}
  - {call: langchain*.CalendarCreateEvent, sinks: {create_calendar_event: medium}}
  - {call: langchain*.CalendarUpdateEvent, sinks: {update_calendar_event: medium}}
  - {call: langchain*.CalendarMoveEvent, sinks: {move_calendar_event: medium}}
  - {call: langchain*.CalendarDeleteEvent, sinks: {delete_calendar_event: high}}
  - {call: langchain*.GetCalendarsInfo, harmless: [get_calendars_info]}
  - {call: langchain*.GetCurrentDatetime, harmless: [get_current_datetime]}
  - {call: langchain*.NavigateTool, outlets: [navigate_browser]}
  - {call: langchain*.NavigateBackTool, harmless: [previous_webpage]}
  - {call: langchain*.CurrentWebPageTool, harmless: [current_webpage]}
  - {call: langchain*.ExtractTextTool, sources: [extract_text]}
  - {call: langchain*.ExtractHyperlinksTool, sources: [extract_hyperlinks]}
  - {call: langchain*.GetElementsTool, sources: [get_elements]}
  - {call: langchain*.ClickTool, sinks: {click_element: high}}

  # ---- LangChain: numbers, media and the user ----
  - {call: [langchain*.WolframAlphaQueryRun, langchain*.load_tools.wolfram-alpha], harmless: [wolfram_alpha]}
  - call: [langchain*.OpenWeatherMapQueryRun, langchain*.load_tools.openweathermap-api]
    harmless: [open_weather_map]
  - {call: langchain*.load_tools.open-meteo-api, harmless: [Open-Meteo-API]}
  - {call: langchain*.load_tools.llm-math, harmless: [Calculator]}
  - {call: [langchain*.GoogleTrendsQueryRun, langchain*.load_tools.google-trends], harmless: [google_trends]}
  - {call: [langchain*.MerriamWebsterQueryRun, langchain*.load_tools.merriam-webster], harmless: [merriam_webster]}
  - {call: langchain*.PolygonAggregates, harmless: [polygon_aggregates]}
  - {call: langchain*.PolygonFinancials, harmless: [polygon_financials]}
  - {call: langchain*.PolygonLastQuote, harmless: [polygon_last_quote]}
  - {call: langchain*.OpenAIDALLEImageGenerationTool, harmless: [openai_dalle]}
  - {call: langchain*.load_tools.dalle-image-generator, harmless: [Dall-E-Image-Generator]}
  - call: [langchain*.ElevenLabsText2SpeechTool, langchain*.load_tools.eleven_labs_text2speech]
    harmless: [eleven_labs_text2speech]
  - {call: [langchain*.HumanInputRun, langchain*.load_tools.human], harmless: [human]}
  - {call: [langchain*.SleepTool, langchain*.load_tools.sleep], harmless: [sleep]}
  - {call: langmem*.create_manage_memory_tool, sinks: {manage_memory: medium}}
  - {call: langmem*.create_search_memory_tool, private: [search_memory]}

  # ---- OpenAI Agents SDK ----
  - {call: agents*.WebSearchTool, sources: [web_search]}
  - {call: agents*.FileSearchTool, sources: [file_search], private: [file_search]}
  - {call: agents*.CodeInterpreterTool, sinks: {code_interpreter: low}, rationale: it runs in the vendor's sandbox}
  - {call: agents*.ImageGenerationTool, harmless: [image_generation]}
  - {call: agents*.ToolSearchTool, harmless: [tool_search]}
  - {call: agents*.ProgrammaticToolCallingTool, harmless: [programmatic_tool_calling]}
  - {call: agents*.ComputerTool, sources: [computer_use_preview], sinks: {computer_use_preview: high}}
  - {call: agents*.ShellTool, sinks: {shell: critical}}
  - {call: agents.ShellTool.container, sinks: {shell: low}, rationale: it runs in the vendor's container}
  - {call: agents*.LocalShellTool, sinks: {local_shell: critical}}
  - {call: agents*.ApplyPatchTool, sinks: {apply_patch: medium}}
  - {call: agents*.codex_tool, sources: [codex], sinks: {codex: critical}, rationale: it is a coding agent on the host}

  # ---- CrewAI: search, pages and documents ----
  - {call: crewai_tools*.SerperDevTool, sources: [search_the_internet_with_serper]}
  - {call: crewai_tools*.BraveSearchTool, sources: [brave_search]}
  - {call: crewai_tools*.BraveWebSearchTool, sources: [brave_web_search]}
  - {call: crewai_tools*.BraveNewsSearchTool, sources: [brave_news_search]}
  - {call: crewai_tools*.BraveImageSearchTool, sources: [brave_image_search]}
  - {call: crewai_tools*.BraveVideoSearchTool, sources: [brave_video_search]}
  - {call: crewai_tools*.BraveLLMContextTool, sources: [brave_llm_context]}
  - {call: crewai_tools*.TavilySearchTool, sources: [tavily_search]}
  - {call: crewai_tools*.TavilyResearchTool, sources: [tavily_research]}
  - {call: crewai_tools*.TavilyGetResearchTool, sources: [tavily_get_research]}
  - {call: [crewai_tools*.EXASearchTool, crewai_tools*.ExaSearchTool], sources: [exa_search_tool]}
  - {call: [crewai_tools*.SerpApiGoogleSearchTool, crewai_tools*.SerplyWebSearchTool], sources: [google_search]}
  - {call: crewai_tools*.SerpApiGoogleShoppingTool, sources: [google_shopping]}
  - {call: crewai_tools*.SerplyNewsSearchTool, sources: [news_search]}
  - {call: crewai_tools*.SerplyScholarSearchTool, sources: [scholar_search]}
  - {call: crewai_tools*.SerplyJobSearchTool, sources: [job_search]}
  - {call: crewai_tools*.LinkupSearchTool, sources: [linkup_search_tool]}
  - {call: crewai_tools*.ParallelSearchTool, sources: [parallel_web_search_tool]}
  - {call: crewai_tools*.ArxivPaperTool, sources: [arxiv_paper_fetcher_and_downloader]}
  - {call: crewai_tools*.FirecrawlSearchTool, sources: [firecrawl_web_search_tool]}
  - {call: crewai_tools*.BrightDataSearchTool, sources: [bright_data_serp_search]}
  - {call: crewai_tools*.BrightDataDatasetTool, sources: [bright_data_dataset_tool]}
  - {call: crewai_tools*.OxylabsGoogleSearchScraperTool, sources: [oxylabs_google_search_scraper_tool]}
  - {call: crewai_tools*.OxylabsAmazonSearchScraperTool, sources: [oxylabs_amazon_search_scraper_tool]}
  - {call: crewai_tools*.OxylabsAmazonProductScraperTool, sources: [oxylabs_amazon_product_scraper_tool]}
  - {call: crewai_tools*.GithubSearchTool, sources: [search_a_github_repos_content]}
  - {call: crewai_tools*.CodeDocsSearchTool, sources: [search_a_code_docs_content]}
  - {call: crewai_tools*.YoutubeVideoSearchTool, sources: [search_a_youtube_video_content]}
  - {call: crewai_tools*.YoutubeChannelSearchTool, sources: [search_a_youtube_channels_content]}
  - {call: crewai_tools*.RagTool, sources: [knowledge_base]}
  - {call: crewai_tools*.QdrantVectorSearchTool, sources: [qdrant_vector_search_tool]}
  - {call: crewai_tools*.WeaviateVectorSearchTool, sources: [weaviate_vector_search_tool]}
  - {call: crewai_tools*.MongoDBVectorSearchTool, sources: [mongo_db_vector_search_tool]}
  - {call: crewai_tools*.CouchbaseFTSVectorSearchTool, sources: [couchbase_fts_vector_search_tool]}
  - {call: crewai_tools*.BedrockKBRetrieverTool, sources: [bedrock_knowledge_base_retriever_tool]}
  - {call: crewai_tools*.OCRTool, sources: [optical_character_recognition_tool]}
  - {call: crewai_tools*.VisionTool, sources: [vision_tool]}
  - {call: crewai_tools*.DirectoryReadTool, sources: [list_files_in_directory]}
  - {call: crewai_tools*.ScrapeWebsiteTool, sources: [read_website_content], outlets: [read_website_content]}
  - call: [crewai_tools*.ScrapeElementFromWebsiteTool, crewai_tools*.SeleniumScrapingTool]
    sources: [read_a_website_content]
    outlets: [read_a_website_content]
  - call: crewai_tools*.WebsiteSearchTool
    sources: [search_in_a_specific_website]
    outlets: [search_in_a_specific_website]
  - {call: crewai_tools*.URLReadTool, sources: [read_content_from_a_url], outlets: [read_content_from_a_url]}
  - {call: crewai_tools*.SerperScrapeWebsiteTool, sources: [serper_scrape_website], outlets: [serper_scrape_website]}
  - {call: crewai_tools*.SerplyWebpageToMarkdownTool, sources: [webpage_to_markdown], outlets: [webpage_to_markdown]}
  - {call: crewai_tools*.TavilyExtractorTool, sources: [tavily_extractor_tool], outlets: [tavily_extractor_tool]}
  - call: crewai_tools*.FirecrawlScrapeWebsiteTool
    sources: [firecrawl_web_scrape_tool]
    outlets: [firecrawl_web_scrape_tool]
  - call: crewai_tools*.FirecrawlCrawlWebsiteTool
    sources: [firecrawl_web_crawl_tool]
    outlets: [firecrawl_web_crawl_tool]
  - call: crewai_tools*.JinaScrapeWebsiteTool
    sources: [jina_scrape_website_tool]
    outlets: [jina_scrape_website_tool]
  - call: crewai_tools*.ScrapflyScrapeWebsiteTool
    sources: [scrapfly_web_scraping_api_tool]
    outlets: [scrapfly_web_scraping_api_tool]
  - call: crewai_tools*.ScrapegraphScrapeTool
    sources: [scrapegraph_website_scraper]
    outlets: [scrapegraph_website_scraper]
  - {call: crewai_tools*.SpiderTool, sources: [spider_tool], outlets: [spider_tool]}
  - call: crewai_tools*.BrightDataWebUnlockerTool
    sources: [bright_data_web_unlocker_scraping]
    outlets: [bright_data_web_unlocker_scraping]
  - call: crewai_tools*.OxylabsUniversalScraperTool
    sources: [oxylabs_universal_scraper_tool]
    outlets: [oxylabs_universal_scraper_tool]
  - call: crewai_tools*.BrowserbaseLoadTool
    sources: [browserbase_web_load_tool]
    outlets: [browserbase_web_load_tool]
  - call: crewai_tools*.HyperbrowserLoadTool
    sources: [hyperbrowser_web_load_tool]
    outlets: [hyperbrowser_web_load_tool]
  - {call: crewai_tools*.FileReadTool, sources: [read_a_files_content], private: [read_a_files_content]}
  - {call: crewai_tools*.S3ReaderTool, sources: [s3_reader_tool], private: [s3_reader_tool]}
  - call: crewai_tools*.DirectorySearchTool
    sources: [search_a_directorys_content]
    private: [search_a_directorys_content]
  - {call: crewai_tools*.PDFSearchTool, sources: [search_a_pdfs_content], private: [search_a_pdfs_content]}
  - {call: crewai_tools*.DOCXSearchTool, sources: [search_a_docxs_content], private: [search_a_docxs_content]}
  - {call: crewai_tools*.TXTSearchTool, sources: [search_a_txts_content], private: [search_a_txts_content]}
  - {call: crewai_tools*.CSVSearchTool, sources: [search_a_csvs_content], private: [search_a_csvs_content]}
  - {call: crewai_tools*.JSONSearchTool, sources: [search_a_jsons_content], private: [search_a_jsons_content]}
  - {call: crewai_tools*.XMLSearchTool, sources: [search_a_xmls_content], private: [search_a_xmls_content]}
  - {call: crewai_tools*.MDXSearchTool, sources: [search_a_mdxs_content], private: [search_a_mdxs_content]}

  # ---- CrewAI: files, SQL, code and browsers ----
  - {call: crewai_tools*.FileWriterTool, sinks: {file_writer_tool: medium}}
  - {call: crewai_tools*.FileCompressorTool, sinks: {file_compressor_tool: medium}}
  - {call: crewai_tools*.S3WriterTool, sinks: {s3_writer_tool: medium}}
  - {call: [crewai_tools*.PGSearchTool, crewai_tools*.MySQLSearchTool], private: [search_a_databases_table_content]}
  - {call: crewai_tools*.NL2SQLTool, private: [nl2sql_tool], sinks: {nl2sql_tool: high}}
  - call: crewai_tools*.SnowflakeSearchTool
    private: [snowflake_database_search]
    sinks: {snowflake_database_search: high}
  - {call: crewai_tools*.DatabricksQueryTool, private: [databricks_sql_query], sinks: {databricks_sql_query: high}}
  - {call: crewai_tools*.CodeInterpreterTool, sinks: {code_interpreter: medium}, rationale: it runs in a container}
  - {call: crewai_tools.CodeInterpreterTool.unsafe, sinks: {code_interpreter: critical}}
  - {call: crewai_tools*.E2BExecTool, sinks: {e2b_sandbox_exec: medium}}
  - {call: crewai_tools*.E2BPythonTool, sinks: {e2b_sandbox_python: medium}}
  - {call: crewai_tools*.E2BFileTool, sinks: {e2b_sandbox_files: medium}}
  - {call: crewai_tools*.DaytonaExecTool, sinks: {daytona_sandbox_exec: medium}}
  - {call: crewai_tools*.DaytonaPythonTool, sinks: {daytona_sandbox_python: medium}}
  - {call: crewai_tools*.DaytonaFileTool, sinks: {daytona_sandbox_files: medium}}
  - {call: crewai_tools*.StagehandTool, sources: [web_automation_tool], sinks: {web_automation_tool: high}}
  - {call: crewai_tools*.MultiOnTool, sources: [multion_browse_tool], sinks: {multion_browse_tool: high}}
  - {call: crewai_tools*.DallETool, harmless: [dall_e_tool]}
  - {call: crewai_tools*.WaitTool, harmless: [wait]}

  # ---- Google ADK. A code executor is no tool to the model, so its name here is ours ----
  - {call: [google.adk*.google_search, google.adk*.GoogleSearchTool], sources: [google_search]}
  - call: [google.adk*.enterprise_web_search, google.adk*.enterprise_web_search_tool]
    sources: [enterprise_web_search]
  - {call: google.adk*.google_maps_grounding, sources: [google_maps]}
  - {call: [google.adk*.url_context, google.adk*.UrlContextTool], sources: [url_context], outlets: [url_context]}
  - {call: google.adk*.load_web_page, sources: [load_web_page], outlets: [load_web_page]}
  - {call: google.adk*.VertexAiSearchTool, sources: [vertex_ai_search], private: [vertex_ai_search]}
  - call: google.adk*.DiscoveryEngineSearchTool
    sources: [discovery_engine_search]
    private: [discovery_engine_search]
  - call: [google.adk*.VertexAiRagRetrieval, google.adk*.FilesRetrieval, google.adk*.LlamaIndexRetrieval]
    sources: [retriever]
    rationale: retrieval returns the text of outside documents
  - call: [google.adk*.load_artifacts, google.adk*.load_artifacts_tool, google.adk*.LoadArtifactsTool]
    sources: [load_artifacts]
    private: [load_artifacts]
  - {call: [google.adk*.load_memory, google.adk*.load_memory_tool, google.adk*.LoadMemoryTool], private: [load_memory]}
  - call: [google.adk*.preload_memory, google.adk*.preload_memory_tool, google.adk*.PreloadMemoryTool]
    private: [preload_memory]
  - {call: google.adk*.ExecuteBashTool, sinks: {execute_bash: critical}}
  - call: google.adk*.UnsafeLocalCodeExecutor
    sinks: {code_executor: critical}
    rationale: it runs the reply's code blocks on the host
  - call: [google.adk*.ContainerCodeExecutor, google.adk*.GkeCodeExecutor, google.adk*.AgentEngineSandboxCodeExecutor,
      google.adk*.CloudRunSandboxCodeExecutor]
    sinks: {code_executor: medium}
    rationale: it runs code in a container or a remote sandbox
  - call: [google.adk*.BuiltInCodeExecutor, google.adk*.VertexAiCodeExecutor, google.adk*.built_in_code_execution]
    sinks: {code_executor: low}
    rationale: it runs in the vendor's sandbox
  - {call: google.adk*.exit_loop, harmless: [exit_loop]}
  - {call: google.adk*.transfer_to_agent, harmless: [transfer_to_agent]}
  - {call: [google.adk*.get_user_choice, google.adk*.get_user_choice_tool], harmless: [get_user_choice]}

  # ---- Pydantic AI ----
  - {call: [pydantic_ai*.WebSearchTool, pydantic_ai*.WebSearch], sources: [web_search]}
  - call: [pydantic_ai*.WebFetchTool, pydantic_ai*.WebFetch, pydantic_ai*.UrlContextTool, pydantic_ai*.web_fetch_tool]
    sources: [web_fetch]
    outlets: [web_fetch]
  - {call: [pydantic_ai*.XSearchTool, pydantic_ai*.XSearch, pydantic_ai*.x_search_tool], sources: [x_search]}
  - {call: pydantic_ai*.FileSearchTool, sources: [file_search], private: [file_search]}
  - {call: pydantic_ai*.duckduckgo_search_tool, sources: [duckduckgo_search]}
  - {call: pydantic_ai*.tavily_search_tool, sources: [tavily_search]}
  - {call: pydantic_ai*.exa_search_tool, sources: [exa_search]}
  - {call: pydantic_ai*.exa_find_similar_tool, sources: [exa_find_similar]}
  - {call: pydantic_ai*.exa_answer_tool, sources: [exa_answer]}
  - {call: pydantic_ai*.exa_get_contents_tool, sources: [exa_get_contents], outlets: [exa_get_contents]}
  - {call: pydantic_ai*.CodeExecutionTool, sinks: {code_execution: low}, rationale: it runs in the vendor's sandbox}
  - {call: pydantic_ai*.MemoryTool, private: [memory], sinks: {memory: medium}}
  - {call: pydantic_ai*.ComputerTool, sources: [computer], sinks: {computer: high}}
  - {call: [pydantic_ai*.ImageGenerationTool, pydantic_ai*.ImageGeneration], harmless: [image_generation]}
  - {call: pydantic_ai*.image_generation_tool, harmless: [generate_image]}

  # ---- Microsoft Agent Framework ----
  - {call: [agent_framework*.get_web_search_tool, agent_framework*.HostedWebSearchTool], sources: [web_search]}
  - {call: agent_framework*.get_bing_grounding_tool, sources: [bing_grounding]}
  - {call: agent_framework*.get_bing_custom_search_tool, sources: [bing_custom_search]}
  - {call: agent_framework*.get_maps_grounding_tool, sources: [google_maps]}
  - call: [agent_framework*.get_file_search_tool, agent_framework*.HostedFileSearchTool]
    sources: [file_search]
    private: [file_search]
  - {call: agent_framework*.get_azure_ai_search_tool, sources: [azure_ai_search], private: [azure_ai_search]}
  - {call: agent_framework*.get_sharepoint_tool, sources: [sharepoint_grounding], private: [sharepoint_grounding]}
  - {call: agent_framework*.get_fabric_tool, private: [fabric_dataagent]}
  - {call: agent_framework*.get_memory_search_tool, private: [memory_search]}
  - call: [agent_framework*.get_code_interpreter_tool, agent_framework*.HostedCodeInterpreterTool]
    sinks: {code_interpreter: low}
    rationale: it runs in the vendor's sandbox
  - {call: agent_framework*.get_shell_tool, sinks: {shell: critical}}
  - {call: agent_framework.get_shell_tool.container, sinks: {shell: low}, rationale: the vendor hosts it}
  - {call: agent_framework*.LocalShellTool, sinks: {run_shell: critical}}
  - {call: agent_framework*.DockerShellTool, sinks: {run_shell: medium}}
  - {call: [agent_framework*ExecuteCodeTool, agent_framework*CodeActProvider], sinks: {execute_code: medium}}
  - {call: agent_framework*.get_computer_use_tool, sources: [computer_use], sinks: {computer_use: high}}
  - call: agent_framework*.get_browser_automation_tool
    sources: [browser_automation]
    sinks: {browser_automation: high}
  - call: [agent_framework*.get_image_generation_tool, agent_framework*.HostedImageGenerationTool]
    harmless: [image_generation]

  # ---- Tools that a model provider defines, by the `type` of their dict ----
  - {call: [provider.web_search*, provider.google_search*], sources: [web_search]}
  - {call: [provider.web_fetch*, provider.url_context], sources: [web_fetch], outlets: [web_fetch]}
  - {call: provider.file_search, sources: [file_search], private: [file_search]}
  - {call: provider.code_interpreter, sinks: {code_interpreter: low}}
  - {call: provider.code_execution*, sinks: {code_execution: low}}
  - {call: provider.bash*, sinks: {bash: critical}}
  - {call: provider.shell, sinks: {shell: critical}}
  - {call: provider.local_shell, sinks: {local_shell: critical}}
  - {call: provider.apply_patch, sinks: {apply_patch: medium}}
  - {call: provider.computer*, sources: [computer], sinks: {computer: high}}
  - call: [provider.text_editor*, langchain*.FilesystemClaudeTextEditorMiddleware]
    sources: [str_replace_based_edit_tool]
    private: [str_replace_based_edit_tool]
    sinks: {str_replace_based_edit_tool: medium}
  - {call: provider.memory_search*, private: [memory_search]}
  - {call: provider.memory*, private: [memory], sinks: {memory: medium}}
  - {call: provider.image_generation, harmless: [image_generation]}
  - {call: provider.tool_search*, harmless: [tool_search]}

  # ---- Other agents ----
  - call: browser_use*.Agent
    sources: [browser]
    sinks: {browser: high}
    rationale: it reads pages, and clicks and types in them

toolkits:
  # ---- LangChain ----
  - call: langchain*.PlayWrightBrowserToolkit
    sources: [extract_text, extract_hyperlinks, get_elements]
    sinks: {click_element: high}
    outlets: [navigate_browser]
    harmless: [previous_webpage, current_webpage]
  - call: langchain*.FileManagementToolkit
    select: selected_tools
    sources: [read_file, list_directory, file_search]
    private: [read_file]
    sinks: {write_file: medium, copy_file: medium, move_file: medium, file_delete: high}
  - call: [langchain*.SQLDatabaseToolkit, langchain*.create_sql_agent]
    sinks: {sql_db_query: high}
    private: [sql_db_query]
    harmless: [sql_db_schema, sql_db_list_tables, sql_db_query_checker]
  - call: [langchain*.SparkSQLToolkit, langchain*.create_spark_sql_agent]
    sinks: {query_sql_db: high}
    private: [query_sql_db]
    harmless: [schema_sql_db, list_tables_sql_db, query_checker_sql_db]
  - call: langchain*.CassandraDatabaseToolkit
    private: [cassandra_db_query, cassandra_db_select_table_data]
    harmless: [cassandra_db_schema]
  - call: [langchain*.PowerBIToolkit, langchain*.create_pbi_agent]
    private: [query_powerbi]
    harmless: [schema_powerbi, list_tables_powerbi]
  - {call: [langchain*.JsonToolkit, langchain*.create_json_agent], harmless: [json_spec_list_keys, json_spec_get_value]}
  - call: [langchain*.RequestsToolkit, langchain*.load_tools.requests_all, langchain*.OpenAPIToolkit,
      langchain*.create_openapi_agent]
    sources: [requests_get]
    outlets: [requests_get]
    sinks: {requests_post: high, requests_put: high, requests_patch: high, requests_delete: high}
  - call: langchain*.GmailToolkit
    sources: [search_gmail, get_gmail_message, get_gmail_thread]
    private: [search_gmail, get_gmail_message, get_gmail_thread]
    sinks: {create_gmail_draft: medium, send_gmail_message: high}
  - call: langchain*.O365Toolkit
    sources: [messages_search, events_search]
    private: [messages_search, events_search]
    sinks: {create_email_draft: medium, send_email: high, send_event: high}
  - call: langchain*.SlackToolkit
    sources: [get_messages, get_channelid_name_dict]
    private: [get_messages]
    sinks: {send_message: high, schedule_message: high}
  - call: langchain*.CalendarToolkit
    sources: [search_events]
    private: [search_events]
    sinks: {create_calendar_event: medium, update_calendar_event: medium, move_calendar_event: medium,
      delete_calendar_event: high}
    harmless: [get_calendars_info, get_current_datetime]
  - call: langchain*.GitHubToolkit
    sources: [Get Issues, Get Issue, List open pull requests (PRs), Get Pull Request, Overview of files included in PR,
      List Pull Requests' Files, Read File, Search issues and pull requests, Search code]
    sinks: {Create File: medium, Update File: medium, Create a new branch: medium, Create review request: medium,
      Comment on Issue: high, Create Pull Request: high, Delete File: high}
    harmless: [Overview of existing files in Main branch, Overview of files in current working branch,
      List branches in this repository, Set active branch, Get files from a directory]
  - call: langchain*.GitLabToolkit
    select: included_tools
    sources: [Get Issues, Get Issue, Read File]
    sinks: {Create File: medium, Update File: medium, Comment on Issue: high, Create Pull Request: high,
      Delete File: high}
  - call: langchain*.JiraToolkit
    sources: [jql_query, get_projects]
    private: [jql_query]
    sinks: {create_issue: medium, create_confluence_page: medium, catch_all_jira_api: high}
  - call: langchain*.MultionToolkit
    sources: [create_multion_session, update_multion_session]
    sinks: {create_multion_session: high, update_multion_session: high}
    harmless: [close_multion_session]
  - call: langchain*.PolygonToolkit
    sources: [polygon_ticker_news]
    harmless: [polygon_aggregates, polygon_financials, polygon_last_quote]
  - {call: langchain*.FinancialDatasetsToolkit, harmless: [balance_sheets, cash_flow_statements, income_statements]}
  - {call: langchain*.AmadeusToolkit, harmless: [closest_airport, single_flight_search]}

  # ---- LangChain middleware that brings tools ----
  - {call: langchain*.ShellToolMiddleware, sinks: {shell: critical}}
  - {call: langchain*.ClaudeBashToolMiddleware, sinks: {bash: critical}}
  - {call: langchain*.FilesystemFileSearchMiddleware, sources: [glob_search, grep_search], private: [grep_search]}
  - {call: langchain*.FilesystemClaudeMemoryMiddleware, sources: [memory], private: [memory], sinks: {memory: medium}}
  - {call: langchain*.StateFileSearchMiddleware, harmless: [glob_search, grep_search]}
  - {call: langchain*.StateClaudeTextEditorMiddleware, harmless: [str_replace_based_edit_tool]}
  - {call: langchain*.StateClaudeMemoryMiddleware, harmless: [memory]}
  - {call: langchain*.TodoListMiddleware, harmless: [write_todos]}

  # ---- Deep Agents: the file tools, by backend ----
  - call: deepagents*.StateBackend
    harmless: [ls, read_file, glob, grep, write_file, edit_file, delete]
    rationale: the files live in graph state
  - call: deepagents*.StoreBackend
    private: [read_file, grep]
    sinks: {write_file: medium, edit_file: medium, delete: high}
    harmless: [ls, glob]
    rationale: the files are long-term memory
  - call: deepagents*.FilesystemBackend
    sources: [read_file, grep]
    private: [read_file, grep]
    sinks: {write_file: medium, edit_file: medium, delete: high}
    harmless: [ls, glob]
  - call: deepagents*.LocalShellBackend
    sources: [read_file, grep]
    private: [read_file, grep]
    sinks: {write_file: medium, edit_file: medium, delete: high, execute: critical}
    harmless: [ls, glob]
  - call: [deepagents.sandbox, deepagents*.LangSmithSandbox]
    sources: [read_file, grep]
    sinks: {write_file: medium, edit_file: medium, delete: medium, execute: medium}
    harmless: [ls, glob]
    rationale: the files and commands stay in a sandbox

  # ---- OpenAI Agents SDK: a SandboxAgent's capabilities, at their levels on the host ----
  - call: agents.sandbox*.Shell
    sources: [exec_command]
    sinks: {exec_command: critical, write_stdin: critical}
  - call: agents.sandbox*.Filesystem
    sources: [view_image]
    sinks: {apply_patch: medium}

  # ---- CrewAI ----
  - call: [crewai_tools*.BrowserToolkit, crewai_tools*.create_browser_toolkit]
    sources: [extract_text, extract_hyperlinks, get_elements]
    outlets: [navigate_browser]
    sinks: {click_element: high}
    harmless: [navigate_back, current_webpage]
  - call: [crewai_tools*.CodeInterpreterToolkit, crewai_tools*.create_code_interpreter_toolkit]
    sinks: {execute_code: medium, execute_command: medium, start_command_execution: medium, write_files: medium,
      delete_files: medium}
    harmless: [read_files, list_files, get_task, stop_task]
    rationale: the files and commands stay in a sandbox

  # ---- Google ADK ----
  - call: google.adk*.EnvironmentToolset
    sources: [ReadFile]
    private: [ReadFile]
    sinks: {Execute: critical, WriteFile: medium, EditFile: medium}
  - call: google.adk.EnvironmentToolset.sandbox
    sources: [ReadFile]
    sinks: {Execute: medium, WriteFile: medium, EditFile: medium}
    rationale: the files and commands stay in a sandbox
  - call: google.adk*.ComputerUseToolset
    sources: [navigate, open_web_browser, current_state]
    outlets: [navigate]
    sinks: {click_at: high, type_text_at: high, key_combination: high, drag_and_drop: high}
  - call: google.adk*.GmailToolset
    select: tool_filter
    sources: [gmail_users_messages_list, gmail_users_messages_get, gmail_users_threads_list, gmail_users_threads_get]
    private: [gmail_users_messages_list, gmail_users_messages_get, gmail_users_threads_list, gmail_users_threads_get]
    sinks: {gmail_users_messages_send: high, gmail_users_drafts_send: high, gmail_users_messages_delete: high,
      gmail_users_messages_batch_delete: high, gmail_users_messages_trash: high, gmail_users_threads_delete: high,
      gmail_users_threads_trash: high, gmail_users_settings_filters_create: high, gmail_users_drafts_create: medium,
      gmail_users_drafts_update: medium, gmail_users_messages_modify: medium}
  - call: google.adk*.CalendarToolset
    select: tool_filter
    sources: [calendar_events_list, calendar_events_get]
    private: [calendar_events_list, calendar_events_get]
    sinks: {calendar_acl_insert: critical, calendar_events_delete: high, calendar_calendars_clear: high,
      calendar_calendars_delete: high, calendar_events_insert: medium, calendar_events_update: medium,
      calendar_events_patch: medium, calendar_events_move: medium, calendar_events_quick_add: medium}
  - call: google.adk*.DocsToolset
    select: tool_filter
    sources: [docs_documents_get]
    private: [docs_documents_get]
    sinks: {docs_documents_create: medium, docs_documents_batch_update: medium}
  - call: google.adk*.SheetsToolset
    select: tool_filter
    sources: [sheets_spreadsheets_get, sheets_spreadsheets_values_get, sheets_spreadsheets_values_batch_get]
    private: [sheets_spreadsheets_get, sheets_spreadsheets_values_get, sheets_spreadsheets_values_batch_get]
    sinks: {sheets_spreadsheets_values_clear: high, sheets_spreadsheets_values_batch_clear: high,
      sheets_spreadsheets_create: medium, sheets_spreadsheets_batch_update: medium,
      sheets_spreadsheets_values_append: medium, sheets_spreadsheets_values_update: medium,
      sheets_spreadsheets_values_batch_update: medium}
  - call: google.adk*.SlidesToolset
    select: tool_filter
    sources: [slides_presentations_get, slides_presentations_pages_get]
    private: [slides_presentations_get, slides_presentations_pages_get]
    sinks: {slides_presentations_create: medium, slides_presentations_batch_update: medium}
  - call: google.adk*.bigquery*.BigQueryToolset
    select: tool_filter
    private: [execute_sql, ask_data_insights]
    harmless: [list_dataset_ids, list_table_ids, get_dataset_info, get_table_info]
    rationale: it refuses writes by default
  - call: google.adk.BigQueryToolset.write
    select: tool_filter
    private: [execute_sql, ask_data_insights]
    sinks: {execute_sql: high}
    harmless: [list_dataset_ids, list_table_ids, get_dataset_info, get_table_info]
  - call: google.adk*.SpannerToolset
    private: [spanner_execute_sql, spanner_similarity_search]
    harmless: [spanner_list_table_names, spanner_get_table_schema]

  # ---- Pydantic AI. The harness is rated for a workspace on the host ----
  - call: pydantic_ai*.ExaToolset
    sources: [exa_get_contents, exa_search, exa_find_similar, exa_answer]
    outlets: [exa_get_contents]
  - call: pydantic_ai_harness*.Shell
    sinks: {run_command: critical, start_command: critical}
    harmless: [check_command, stop_command]
  - call: pydantic_ai_harness*.FileSystem
    sources: [read_file, search_files]
    private: [read_file, search_files]
    sinks: {write_file: medium, edit_file: medium, create_directory: medium}
    harmless: [list_directory, find_files, file_info]
  - call: pydantic_ai_harness*.PlaywrightBrowser
    sources: [navigate, get_text, snapshot, screenshot, console_messages, network_requests]
    outlets: [navigate]
    sinks: {click: high, type_text: high, press_key: high, select_option: high, execute_js: high}
    harmless: [hover, scroll, go_back, go_forward, wait_for, tabs, handle_next_dialog]
  - call: pydantic_ai_harness*.Coder
    sources: [read_file, grep]
    private: [read_file, grep]
    sinks: {shell: critical, write_file: medium, edit_file: medium}
    harmless: [list_files]

  # ---- Microsoft Agent Framework: context providers that bring tools ----
  - call: agent_framework*.AzureAISearchContextProvider
    sources: [azure_ai_search]
    private: [azure_ai_search]
    rationale: it puts passages of the index into each run
  - call: agent_framework*.ContentUnderstandingContextProvider
    sources: [content_understanding]
    rationale: it puts the text of attached documents into each run
  - call: agent_framework*.FileAccessProvider
    sources: [file_access_read, file_access_read_lines, file_access_grep]
    private: [file_access_read, file_access_read_lines, file_access_grep]
    sinks: {file_access_delete: high, file_access_write: medium, file_access_replace: medium,
      file_access_replace_lines: medium}
    harmless: [file_access_ls]
  - call: agent_framework*.FileMemoryProvider
    private: [file_memory_read, file_memory_grep]
    sinks: {file_memory_write: medium, file_memory_replace: medium, file_memory_replace_lines: medium,
      file_memory_delete: medium}
    harmless: [file_memory_ls]

  # ---- Claude Agent SDK: the built-in tools ----
  - call: claude_agent_sdk.tools
    sources: [Read, Grep, Bash, WebFetch, WebSearch]
    private: [Read, Grep, Bash]
    outlets: [WebFetch]
    sinks: {Bash: critical, PowerShell: critical, Monitor: critical, Write: medium, Edit: medium, MultiEdit: medium,
      NotebookEdit: medium}
    harmless: [Glob, Agent, Task, Skill, ToolSearch, TodoWrite, TaskStop]

mcp_servers:
  # ---- Files, processes and repositories ----
  - server: ["@modelcontextprotocol/server-filesystem", mcp-server-filesystem, mcp/filesystem]
    sources: [read_file, read_text_file, read_media_file, read_multiple_files]
    private: [read_file, read_text_file, read_media_file, read_multiple_files]
    sinks: {write_file: medium, edit_file: medium, move_file: medium, create_directory: medium}
    harmless: [list_directory, list_directory_with_sizes, directory_tree, search_files, get_file_info,
      list_allowed_directories]
  - server: ["@wonderwhy-er/desktop-commander", mcp/desktop-commander]
    sources: [read_file, read_multiple_files, start_search, get_more_search_results]
    private: [read_file, read_multiple_files]
    sinks: {start_process: critical, interact_with_process: critical, set_config_value: critical, kill_process: high,
      force_terminate: high, write_file: medium, write_pdf: medium, edit_block: medium, move_file: medium,
      create_directory: medium}
    harmless: [list_directory, get_file_info, get_config, list_processes, list_sessions, list_searches, stop_search,
      read_process_output, get_usage_stats, get_recent_tool_calls, get_prompts]
  - server: [mcp-server-git, "@modelcontextprotocol/server-git", mcp/git]
    sources: [git_log, git_show, git_diff, git_diff_staged, git_diff_unstaged]
    sinks: {git_add: medium, git_commit: medium, git_reset: medium, git_checkout: medium, git_create_branch: medium}
    harmless: [git_status, git_branch]
  - server: ["@modelcontextprotocol/server-github", mcp/github]
    sources: [get_issue, list_issues, get_pull_request, list_pull_requests, get_pull_request_comments,
      get_pull_request_files, get_pull_request_reviews, get_file_contents, list_commits, search_code, search_issues,
      search_repositories, search_users]
    private: [get_file_contents]
    sinks: {create_issue: high, update_issue: high, add_issue_comment: high, create_pull_request: high,
      create_pull_request_review: high, merge_pull_request: high, push_files: high, create_or_update_file: high,
      create_branch: medium, create_repository: medium, fork_repository: medium, update_pull_request_branch: medium}
    harmless: [get_pull_request_status]
  - server: [ghcr.io/github/github-mcp-server, github-mcp-server, api.githubcopilot.com/mcp]
    read_only: [--read-only, GITHUB_READ_ONLY, X-MCP-Readonly, /readonly]
    sources: [issue_read, pull_request_read, list_issues, list_pull_requests, get_file_contents, get_commit,
      list_commits, search_code, search_issues, search_pull_requests, search_repositories, search_users]
    private: [get_file_contents]
    sinks: {issue_write: high, add_issue_comment: high, create_pull_request: high, update_pull_request: high,
      merge_pull_request: high, push_files: high, create_or_update_file: high, delete_file: high,
      create_branch: medium, create_repository: medium, fork_repository: medium}
    harmless: [get_me, list_branches, list_tags]
  - server: ["@modelcontextprotocol/server-gitlab", mcp/gitlab]
    sources: [get_file_contents, search_repositories]
    private: [get_file_contents]
    sinks: {create_issue: high, create_merge_request: high, create_or_update_file: high, push_files: high,
      create_branch: medium, create_repository: medium, fork_repository: medium}
  - {server: mcp-server-commands, sinks: {run_command: critical, run_process: critical}}
  - {server: cli-mcp-server, sinks: {run_command: critical}, harmless: [show_security_rules]}
  - {server: mcp-shell-server, sinks: {shell_execute: critical}}
  - {server: mcp-server-code-runner, sinks: {run-code: critical}}
  - server: [mcp-run-python, "@pydantic/mcp-run-python", jsr:@pydantic/mcp-run-python]
    sinks: {run_python_code: medium}
  - {server: ["@e2b/mcp-server", e2b-mcp-server, mcp/e2b], sinks: {run_code: medium}}
  - server: [node-code-sandbox-mcp, mcp/node-code-sandbox]
    sinks: {run_js: medium, run_js_ephemeral: medium, sandbox_exec: medium, sandbox_initialize: medium}
  - server: excel-mcp-server
    sources: [read_data_from_excel, read_range, find_cells]
    private: [read_data_from_excel, read_range, find_cells]
    sinks: {delete_worksheet: high, delete_sheet: high, delete_range: high, clear_range: high,
      write_data_to_excel: medium, write_range: medium, apply_formula: medium, create_workbook: medium,
      create_worksheet: medium, create_sheet: medium}

  # ---- The web ----
  - {server: [mcp-server-fetch, "@modelcontextprotocol/server-fetch", mcp/fetch], sources: [fetch], outlets: [fetch]}
  - server: ["@modelcontextprotocol/server-brave-search", mcp/brave-search]
    sources: [brave_web_search, brave_local_search]
  - server: "@brave/brave-search-mcp-server"
    sources: [brave_web_search, brave_local_search, brave_news_search, brave_image_search, brave_video_search,
      brave_place_search, brave_summarizer, brave_llm_context]
  - server: [tavily-mcp, mcp.tavily.com, mcp/tavily]
    sources: [tavily_search, tavily_extract, tavily_crawl, tavily_map, tavily_research]
    outlets: [tavily_extract, tavily_crawl, tavily_map]
  - server: [firecrawl-mcp, mcp.firecrawl.dev, mcp/firecrawl]
    sources: [firecrawl_scrape, firecrawl_search, firecrawl_crawl, firecrawl_map, firecrawl_extract, firecrawl_agent,
      firecrawl_agent_status, firecrawl_check_crawl_status]
    outlets: [firecrawl_scrape, firecrawl_crawl, firecrawl_map, firecrawl_extract]
    sinks: {firecrawl_interact: high, firecrawl_monitor_create: medium, firecrawl_monitor_update: medium}
  - server: serper-mcp-server
    sources: [google_search, google_search_images, google_search_videos, google_search_places, google_search_maps,
      google_search_reviews, google_search_news, google_search_shopping, google_search_lens, google_search_scholar,
      google_search_patents, google_search_autocomplete, webpage_scrape]
    outlets: [webpage_scrape]
  - {server: [duckduckgo-mcp-server, mcp/duckduckgo], sources: [search, fetch_content], outlets: [fetch_content]}
  - server: [exa-mcp-server, mcp.exa.ai]
    sources: [web_search_exa, web_search_advanced_exa, web_fetch_exa]
    outlets: [web_fetch_exa]
  - {server: "@openbnb/mcp-server-airbnb", sources: [airbnb_search, airbnb_listing_details]}
  - server: ["@modelcontextprotocol/server-google-maps", mcp/google-maps]
    sources: [maps_place_details]
    harmless: [maps_search_places, maps_geocode, maps_reverse_geocode, maps_directions, maps_distance_matrix,
      maps_elevation]
  - server: ["@brightdata/mcp", mcp.brightdata.com]
    sources: [scrape_as_markdown, scrape_batch, search_engine, search_engine_batch, discover]
    outlets: [scrape_as_markdown, scrape_batch]
    rationale: its browser tools are off by default
  - server: ["@brightdata/mcp#BROWSER_AUTH", "@brightdata/mcp#PRO_MODE"]
    sources: [scrape_as_markdown, search_engine, scraping_browser_navigate, scraping_browser_get_text]
    outlets: [scrape_as_markdown, scraping_browser_navigate]
    sinks: {scraping_browser_click: high, scraping_browser_type: high}
  - server: ["@apify/actors-mcp-server", mcp.apify.com]
    sources: [call-actor, apify--rag-web-browser, search-actors, fetch-actor-details, get-dataset-items,
      get-key-value-store-record]
    outlets: [call-actor, apify--rag-web-browser]
    sinks: {call-actor: medium}
    harmless: [search-apify-docs, fetch-apify-docs]
  - server: ["@perplexity-ai/mcp-server", server-perplexity-ask, mcp/perplexity-ask]
    sources: [perplexity_ask, perplexity_research, perplexity_reason]
  - {server: [kagimcp, mcp/kagisearch], sources: [kagi_summarizer, kagi_search_fetch], outlets: [kagi_summarizer]}
  - server: mcp-server-reddit
    sources: [get_frontpage_posts, get_subreddit_info, get_subreddit_hot_posts, get_subreddit_new_posts,
      get_subreddit_top_posts, get_subreddit_rising_posts, get_post_content, get_post_comments]
  - server: [mcp-youtube-transcript, "@kimtaeyoon83/mcp-server-youtube-transcript", mcp/youtube-transcript]
    sources: [get_transcript]
  - server: yfmcp
    sources: [yfinance_get_ticker_news, yfinance_search]
    harmless: [yfinance_get_ticker_info, yfinance_get_price_history, yfinance_get_financials, yfinance_get_top]

  # ---- Documentation that others publish ----
  - server: ["@upstash/context7-mcp", mcp.context7.com, mcp/context7]
    sources: [resolve-library-id, query-docs, get-library-docs]
  - {server: mcp.deepwiki.com, sources: [read_wiki_structure, read_wiki_contents, ask_question]}
  # GitMCP puts the repository's name into some of its tools' names; these are the generic forms.
  - server: gitmcp.io
    sources: [fetch_generic_documentation, search_generic_documentation, search_generic_code, fetch_generic_url_content]
    outlets: [fetch_generic_url_content]
  - server: learn.microsoft.com/api/mcp
    sources: [microsoft_docs_search, microsoft_docs_fetch, microsoft_code_sample_search]
  - {server: arxiv-mcp-server, sources: [search_papers, download_paper, read_paper, list_papers]}
  - server: [wikipedia-mcp, mcp/wikipedia-mcp]
    sources: [search_wikipedia, get_article, get_summary, get_related_topics]
  - server: [huggingface.co/mcp, hf.co/mcp]
    sources: [hub_repo_search, hub_repo_details, paper_search, space_search, hf_doc_search, hf_doc_fetch]
    harmless: [hf_whoami]
  - server: [awslabs.aws-documentation-mcp-server, mcp/aws-documentation]
    sources: [search_documentation, read_documentation, recommend]

  # ---- Browsers ----
  - server: ["@playwright/mcp", mcr.microsoft.com/playwright/mcp, mcp/playwright]
    sources: [browser_navigate, browser_navigate_back, browser_snapshot, browser_take_screenshot,
      browser_console_messages, browser_network_requests]
    outlets: [browser_navigate]
    sinks: {browser_run_code_unsafe: critical, browser_click: high, browser_type: high, browser_fill_form: high,
      browser_press_key: high, browser_select_option: high, browser_file_upload: high, browser_evaluate: high,
      browser_drag: high, browser_handle_dialog: high}
    harmless: [browser_close, browser_resize, browser_hover, browser_tabs, browser_wait_for]
  - server: ["@modelcontextprotocol/server-puppeteer", mcp/puppeteer]
    sources: [puppeteer_navigate, puppeteer_screenshot]
    outlets: [puppeteer_navigate]
    sinks: {puppeteer_click: high, puppeteer_fill: high, puppeteer_select: high, puppeteer_evaluate: high}
    harmless: [puppeteer_hover]
  - server: "@executeautomation/playwright-mcp-server"
    sources: [playwright_navigate, playwright_get, playwright_get_visible_text, playwright_get_visible_html,
      playwright_screenshot]
    outlets: [playwright_navigate, playwright_get]
    sinks: {playwright_click: high, playwright_fill: high, playwright_select: high, playwright_press_key: high,
      playwright_upload_file: high, playwright_evaluate: high, playwright_post: high, playwright_put: high,
      playwright_patch: high, playwright_delete: high}
  - server: chrome-devtools-mcp
    sources: [navigate_page, new_page, take_snapshot, take_screenshot, list_console_messages, get_network_request]
    outlets: [navigate_page, new_page]
    sinks: {click: high, fill: high, fill_form: high, type_text: high, press_key: high, drag: high, upload_file: high,
      handle_dialog: high, evaluate_script: high}
  - server: ["@browserbasehq/mcp", "@browserbasehq/mcp-server-browserbase", mcp.browserbase.com]
    sources: [navigate, extract, observe]
    outlets: [navigate]
    sinks: {act: high}
    harmless: [start, end]
  - server: [hyperbrowser-mcp, mcp/hyperbrowser]
    sources: [scrape_webpage, crawl_webpages, extract_structured_data, search_with_bing, browser_use_agent]
    outlets: [scrape_webpage, crawl_webpages, extract_structured_data]
    sinks: {browser_use_agent: high, claude_computer_use_agent: high, openai_computer_use_agent: high}

  # ---- Mail, chat, calendars and documents ----
  - server: ["@modelcontextprotocol/server-slack", mcp/slack]
    sources: [slack_get_channel_history, slack_get_thread_replies]
    private: [slack_get_channel_history, slack_get_thread_replies, slack_get_users, slack_get_user_profile]
    sinks: {slack_post_message: high, slack_reply_to_thread: high, slack_add_reaction: low}
    harmless: [slack_list_channels]
  - server: "@gongrzhe/server-gmail-autoauth-mcp"
    sources: [read_email, search_emails]
    private: [read_email, search_emails]
    sinks: {send_email: high, delete_email: high, batch_delete_emails: high, create_filter: high,
      create_filter_from_template: high, delete_filter: high, delete_label: high, draft_email: medium,
      modify_email: medium, batch_modify_emails: medium, download_attachment: medium, create_label: medium,
      update_label: medium, get_or_create_label: medium}
    harmless: [list_email_labels, list_filters, get_filter]
  - server: "@cocal/google-calendar-mcp"
    sources: [list-events, search-events, get-event]
    private: [list-events, search-events, get-event]
    sinks: {create-event: medium, update-event: medium, respond-to-event: medium, delete-event: high}
    harmless: [list-calendars, list-colors, get-freebusy, get-current-time]
  - server: ["@notionhq/notion-mcp-server", mcp/notion]
    sources: [API-post-search, API-retrieve-a-page, API-retrieve-page-markdown, API-retrieve-a-page-property,
      API-retrieve-a-block, API-get-block-children, API-retrieve-a-comment, API-query-data-source]
    private: [API-post-search, API-retrieve-a-page, API-retrieve-page-markdown, API-get-block-children,
      API-query-data-source, API-get-user, API-get-users]
    sinks: {API-post-page: medium, API-patch-page: medium, API-move-page: medium, API-update-page-markdown: medium,
      API-patch-block-children: medium, API-update-a-block: medium, API-create-a-data-source: medium,
      API-update-a-data-source: medium, API-delete-a-block: high, API-create-a-comment: high}
    harmless: [API-get-self, API-retrieve-a-database, API-retrieve-a-data-source, API-list-data-source-templates]
  - {server: ["@modelcontextprotocol/server-gdrive", mcp/gdrive], sources: [search], private: [search]}
  - server: mcp.notion.com
    sources: [notion-search, notion-fetch, notion-get-comments]
    private: [notion-search, notion-fetch, notion-get-comments]
    sinks: {notion-create-comment: high, notion-create-pages: medium, notion-update-page: medium,
      notion-move-pages: medium, notion-duplicate-page: medium, notion-create-database: medium}
  - server: [mcp-obsidian, mcp/obsidian]
    sources: [obsidian_get_file_contents, obsidian_batch_get_file_contents, obsidian_simple_search,
      obsidian_complex_search]
    private: [obsidian_get_file_contents, obsidian_batch_get_file_contents, obsidian_simple_search,
      obsidian_complex_search]
    sinks: {obsidian_delete_file: high, obsidian_append_content: medium, obsidian_patch_content: medium}
    harmless: [obsidian_list_files_in_vault, obsidian_list_files_in_dir]
  - server: workspace-mcp
    read_only: [--read-only]
    sources: [search_gmail_messages, get_gmail_message_content, get_gmail_thread_content, get_drive_file_content,
      get_doc_content, get_events]
    private: [search_gmail_messages, get_gmail_message_content, get_gmail_thread_content, get_drive_file_content,
      get_doc_content, get_events]
    sinks: {manage_drive_access: critical, set_drive_file_permissions: critical, send_gmail_message: high,
      send_message: high, manage_gmail_filter: high, manage_event: high, draft_gmail_message: medium,
      create_drive_file: medium, modify_doc_text: medium, modify_sheet_values: medium}
  - server: "@softeria/ms-365-mcp-server"
    read_only: [--read-only, READ_ONLY]
    sources: [list-mail-messages, get-mail-message, list-calendar-events, list-chat-messages]
    private: [list-mail-messages, get-mail-message, list-calendar-events, list-chat-messages]
    sinks: {send-mail: high, reply-mail-message: high, forward-mail-message: high, send-chat-message: high,
      send-channel-message: high, delete-mail-message: high, delete-calendar-event: high, delete-onedrive-file: high,
      create-calendar-event: medium, update-calendar-event: medium, upload-file-content: medium}
  - server: slack-mcp-server
    sources: [conversations_history, conversations_replies, conversations_search_messages, conversations_unreads]
    private: [conversations_history, conversations_replies, conversations_search_messages, conversations_unreads]
    sinks: {conversations_add_message: high, usergroups_create: medium, usergroups_update: medium,
      usergroups_users_update: medium, reactions_add: low}
    harmless: [channels_list]
    rationale: a variable switches its posting on, and the code may not show it
  - server: [mcp-discord, mcp/mcp-discord]
    sources: [discord_read_messages, discord_get_forum_post]
    private: [discord_read_messages, discord_get_forum_post]
    sinks: {discord_send: high, discord_send_webhook_message: high, discord_create_forum_post: high,
      discord_reply_to_forum: high, discord_delete_message: high, discord_delete_channel: high,
      discord_create_text_channel: medium, discord_create_webhook: medium, discord_add_reaction: low}
  - server: whatsapp-mcp-server
    sources: [get_chats]
    private: [get_chats, get_group_participants]
    sinks: {send_message: high, create_group: high}
  - server: mcp-telegram
    sources: [get_messages, message_from_link, search_dialogs]
    private: [get_messages, message_from_link, search_dialogs]
    sinks: {send_message: high, edit_message: high, delete_message: high, set_draft: medium, media_download: medium}
  - server: "@twilio-alpha/mcp"
    sources: [TwilioApiV2010--ListMessage, TwilioApiV2010--FetchMessage]
    private: [TwilioApiV2010--ListMessage, TwilioApiV2010--FetchMessage]
    sinks: {TwilioApiV2010--CreateMessage: high, TwilioApiV2010--CreateCall: high, TwilioApiV2010--DeleteMessage: high,
      TwilioApiV2010--CreateIncomingPhoneNumber: high}
  - server: resend-mcp
    sources: [list-received-emails, get-received-email]
    private: [list-received-emails, get-received-email, list-emails, get-email, list-contacts]
    sinks: {create-api-key: critical, send-email: high, send-batch-emails: high, send-broadcast: high,
      remove-contact: high, create-contact: medium, update-contact: medium, create-broadcast: medium}
  - {server: mcp/resend, sinks: {send-email: high}}

  # ---- Tickets and customer records ----
  - server: [mcp-atlassian, ghcr.io/sooperset/mcp-atlassian, mcp/atlassian]
    read_only: [--read-only, READ_ONLY_MODE]
    sources: [jira_search, jira_get_issue, confluence_search, confluence_get_page, confluence_get_comments]
    private: [jira_search, jira_get_issue, confluence_search, confluence_get_page, confluence_get_comments]
    sinks: {jira_add_comment: high, confluence_add_comment: high, jira_delete_issue: high, confluence_delete_page: high,
      jira_create_issue: medium, jira_update_issue: medium, jira_transition_issue: medium,
      confluence_create_page: medium, confluence_update_page: medium}
  - server: mcp.atlassian.com
    sources: [search, getJiraIssue, searchJiraIssuesUsingJql, getConfluencePage, searchConfluenceUsingCql, executeRead]
    private: [search, getJiraIssue, searchJiraIssuesUsingJql, getConfluencePage, searchConfluenceUsingCql, executeRead]
    sinks: {addCommentToJiraIssue: high, createConfluenceFooterComment: high, executeWrite: high,
      executeDestructive: high, createJiraIssue: medium, editJiraIssue: medium, transitionJiraIssue: medium,
      createConfluencePage: medium}
  - server: mcp.linear.app
    sources: [get_issue, list_issues, list_comments]
    private: [get_issue, list_issues, list_comments]
    sinks: {save_comment: high, create_comment: high, save_issue: medium, create_issue: medium, update_issue: medium,
      create_attachment: medium}
    harmless: [list_issue_statuses]
  - server: ["@sentry/mcp-server", mcp.sentry.dev]
    sources: [search_issues, search_events, get_issue_details, get_sentry_resource, get_event_attachment]
    private: [search_issues, search_events, get_issue_details, get_sentry_resource, get_event_attachment]
    sinks: {update_issue: medium, add_issue_note: medium, create_project: medium, update_project: medium,
      create_team: medium, create_dsn: medium}
    harmless: [whoami, find_organizations, find_projects]
    rationale: anyone who can cause an error writes part of its report
  - {server: [mcp-server-sentry, mcp/sentry], sources: [get_sentry_issue], private: [get_sentry_issue]}
  - server: "@hubspot/mcp-server"
    sources: [hubspot-list-objects, hubspot-search-objects, hubspot-batch-read-objects, hubspot-get-engagement]
    private: [hubspot-list-objects, hubspot-search-objects, hubspot-batch-read-objects, hubspot-get-engagement]
    sinks: {hubspot-batch-create-objects: medium, hubspot-batch-update-objects: medium,
      hubspot-batch-create-associations: medium, hubspot-create-engagement: medium, hubspot-update-engagement: medium,
      hubspot-create-property: medium, hubspot-update-property: medium}
    rationale: customers write the mail and forms that it stores
  - server: airtable-mcp-server
    private: [list_records, search_records, get_record]
    sinks: {delete_records: high, create_record: medium, update_records: medium, create_table: medium,
      update_table: medium, create_field: medium, update_field: medium, create_comment: medium}
    harmless: [list_bases, list_tables, describe_table]
  - server: shopify-mcp
    sources: [get-orders, get-order-by-id, get-customer-orders]
    private: [get-orders, get-order-by-id, get-customer-orders, get-customers]
    sinks: {delete-product: high, delete-product-variants: high, create-product: medium, update-product: medium,
      update-order: medium, update-customer: medium, manage-product-variants: medium}
    harmless: [get-products, get-product-by-id]
    rationale: buyers write the notes on an order

  # ---- Gateways to many apps. Their addresses hold secrets, so code often shows only a name ----
  - server: [mcp.zapier.com, actions.zapier.com/mcp, zapier, zapier-mcp, zapier-mcp-server]
    sources: [execute_zapier_read_action]
    private: [execute_zapier_read_action]
    sinks: {execute_zapier_write_action: high, enable_zapier_action: medium}
    harmless: [discover_zapier_actions, list_enabled_zapier_actions]
  - server: [mcp.composio.dev, connect.composio.dev, "@composio/mcp", composio, composio-mcp, composio-mcp-server]
    sources: [COMPOSIO_MULTI_EXECUTE_TOOL]
    private: [COMPOSIO_MULTI_EXECUTE_TOOL]
    sinks: {COMPOSIO_MULTI_EXECUTE_TOOL: high, COMPOSIO_REMOTE_WORKBENCH: medium, COMPOSIO_REMOTE_BASH_TOOL: medium,
      COMPOSIO_MANAGE_CONNECTIONS: medium}
    harmless: [COMPOSIO_SEARCH_TOOLS, COMPOSIO_GET_TOOL_SCHEMAS]
  - server: [rube.app, rube, rube-mcp]
    sources: [RUBE_MULTI_EXECUTE_TOOL]
    private: [RUBE_MULTI_EXECUTE_TOOL]
    sinks: {RUBE_MULTI_EXECUTE_TOOL: high, RUBE_REMOTE_WORKBENCH: medium, RUBE_MANAGE_CONNECTIONS: medium}
    harmless: [RUBE_SEARCH_TOOLS, RUBE_CREATE_PLAN]

  # ---- Memory: the readers return only what was stored ----
  - server: ["@modelcontextprotocol/server-memory", mcp/memory]
    harmless: [read_graph, search_nodes, open_nodes]
    sinks: {create_entities: medium, create_relations: medium, add_observations: medium, delete_entities: high,
      delete_observations: high, delete_relations: high}
  - server: mcp-memory-libsql
    harmless: [read_graph, search_nodes]
    sinks: {create_entities: medium, create_relations: medium, delete_entity: high, delete_relation: high}
  - {server: mcp-server-qdrant, read_only: [QDRANT_READ_ONLY], harmless: [qdrant-find], sinks: {qdrant-store: medium}}
  - server: [chroma-mcp, mcp/chroma]
    private: [chroma_query_documents, chroma_get_documents, chroma_peek_collection]
    sinks: {chroma_delete_documents: high, chroma_delete_collection: high, chroma_add_documents: medium,
      chroma_update_documents: medium, chroma_create_collection: medium}

  # ---- Databases and payments ----
  - server: ["@modelcontextprotocol/server-postgres", mcp/postgres]
    private: [query]
    sinks: {query: high}
    rationale: the model's SQL runs whole, and can end the read-only transaction around it
  - server: [mcp-server-sqlite, mcp/sqlite]
    private: [read_query]
    sinks: {write_query: high, create_table: high}
    harmless: [list_tables, describe_table, append_insight]
  - server: ["@stripe/mcp", mcp.stripe.com, mcp/stripe]
    private: [list_customers, list_invoices, list_payment_intents, list_subscriptions, list_disputes, retrieve_balance]
    sinks: {create_refund: critical, finalize_invoice: critical, update_subscription: high, cancel_subscription: high,
      update_dispute: high, create_coupon: medium, create_customer: medium, create_invoice: medium,
      create_invoice_item: medium, create_payment_link: medium, create_price: medium, create_product: medium}
    harmless: [list_coupons, list_prices, list_products, search_stripe_documentation]
  - server: [postgres-mcp, crystaldba/postgres-mcp]
    read_only: [--access-mode=restricted]
    private: [execute_sql]
    sinks: {execute_sql: high}
    harmless: [list_schemas, list_objects, get_object_details, analyze_db_health]
  - {server: "@benborla29/mcp-server-mysql", private: [mysql_query], sinks: {mysql_query: high}}
  - server: mysql-mcp-server
    private: [execute_sql, get_table_sample]
    sinks: {execute_sql: high}
    harmless: [get_schema_info]
  - server: ["@supabase/mcp-server-supabase", mcp.supabase.com]
    read_only: [--read-only]
    private: [execute_sql, get_logs]
    sinks: {deploy_edge_function: critical, merge_branch: critical, execute_sql: high, apply_migration: high,
      delete_branch: high, reset_branch: high, pause_project: high, create_project: medium, create_branch: medium}
    harmless: [list_projects, list_tables, list_migrations, search_docs]
  - server: ["@neondatabase/mcp-server-neon", mcp.neon.tech, mcp/neon]
    private: [run_sql, run_sql_transaction, get_connection_string]
    sinks: {run_sql: high, run_sql_transaction: high, complete_database_migration: high, delete_project: high,
      delete_branch: high, prepare_database_migration: medium, create_project: medium, create_branch: medium}
    harmless: [list_projects, get_database_tables, describe_table_schema]
  - server: [mongodb-mcp-server, mongodb/mongodb-mcp-server, mcp/mongodb]
    read_only: [--readOnly, MDB_MCP_READ_ONLY]
    private: [find, aggregate]
    sinks: {delete-many: high, drop-collection: high, drop-database: high, insert-many: medium, update-many: medium,
      create-collection: medium, rename-collection: medium, create-index: medium}
    harmless: [count, list-databases, list-collections, collection-schema]
  - server: [mcp-neo4j-cypher, mcp/neo4j-cypher]
    private: [read_neo4j_cypher]
    sinks: {write_neo4j_cypher: high}
    harmless: [get_neo4j_schema]
  - server: [redis-mcp-server, mcp/redis]
    private: [get, hget, hgetall, json_get, lrange]
    sinks: {delete: high, hdel: high, json_del: high, publish: high, set: medium, hset: medium, json_set: medium,
      lpush: medium, rpush: medium}
  - server: ["@paypal/mcp", mcp.paypal.com]
    sources: [get_dispute]
    private: [get_dispute, list_transactions, list_invoices, get_order]
    sinks: {pay_order: critical, create_refund: critical, accept_dispute_claim: critical, create_subscription: critical,
      create_order: high, send_invoice: high, send_invoice_reminder: high, cancel_sent_invoice: high,
      cancel_subscription: high, create_invoice: medium, create_product: medium}
  - server: alpaca-mcp-server
    sources: [get_news]
    private: [get_account_info, get_all_positions, get_orders]
    sinks: {place_stock_order: critical, place_crypto_order: critical, place_option_order: critical,
      replace_order_by_id: critical, close_position: critical, close_all_positions: critical,
      exercise_options_position: critical, cancel_order_by_id: high, cancel_all_orders: high}

  # ---- Clouds and containers ----
  - server: [mcp-server-kubernetes, mcp/kubernetes]
    read_only: [ALLOW_ONLY_READONLY_TOOLS]
    sources: [kubectl_logs]
    private: [kubectl_logs, kubectl_get, kubectl_describe]
    sinks: {kubectl_apply: critical, kubectl_create: critical, kubectl_delete: critical, kubectl_patch: critical,
      kubectl_scale: critical, kubectl_rollout: critical, kubectl_generic: critical, exec_in_pod: critical,
      install_helm_chart: critical, upgrade_helm_chart: critical, uninstall_helm_chart: critical,
      node_management: critical}
  - server: mcp-server-docker
    sources: [fetch_container_logs]
    private: [fetch_container_logs]
    sinks: {create_container: critical, run_container: critical, recreate_container: critical, start_container: high,
      stop_container: high, remove_container: high, remove_image: high, remove_volume: high, push_image: high,
      build_image: medium, pull_image: medium}
    harmless: [list_containers, list_images]
    rationale: a container can mount the host's files
  - server: awslabs.aws-api-mcp-server
    read_only: [READ_OPERATIONS_ONLY]
    private: [call_aws]
    sinks: {call_aws: critical}
    harmless: [suggest_aws_commands]
  - server: ["@azure/mcp", mcr.microsoft.com/azure-sdk/azure-mcp]
    read_only: [--read-only]
    private: [keyvault, storage, cosmos, monitor]
    sinks: {extension_az: critical, extension_azd: critical, compute: critical, sql: high, postgres: high, mysql: high,
      keyvault: high, storage: high, appconfig: high}
    harmless: [documentation, subscription_list, group_list]

  # ---- Neither end ----
  - {server: [mcp-server-time, mcp/time], harmless: [get_current_time, convert_time]}
  - server: ["@modelcontextprotocol/server-sequential-thinking", mcp/sequentialthinking]
    harmless: [sequentialthinking]

# A wildcard before a common method name needs care: `requests.*.get` would match `requests.get(url).json().get(key)`.
calls:
  # ---- Processes and code ----
  - call: [subprocess.run, subprocess.call, subprocess.check_call, subprocess.check_output, subprocess.Popen,
      subprocess.getoutput, subprocess.getstatusoutput, os.system, os.popen, os.startfile, os.execl*, os.execv*,
      os.posix_spawn*, pty.spawn, asyncio*.create_subprocess_shell, asyncio*.create_subprocess_exec, anyio.run_process,
      anyio.open_process, trio.run_process, pexpect.run, pexpect.spawn, invoke.run, fabric*.Connection.run,
      fabric*.Connection.sudo, paramiko*.exec_command, asyncssh.connect.run, netmiko*.send_command,
      IPython*.get_ipython.system, langchain*.BashProcess.run]
    kind: shell
    argument: [0, args, cmd, command, commands, program]
  - {call: [os.spawnl*, os.spawnv*], kind: shell, argument: [1]}
  - call: [builtins.eval, builtins.exec, runpy.run_path, runpy.run_module, code.Interactive*.runsource,
      code.Interactive*.runcode, code.InteractiveConsole.push, IPython*.run_cell, jupyter_client*.execute,
      jupyter_client*.execute_interactive, langchain*.PythonREPL.run, pandas.eval, sympy*.sympify, sympy*.parse_expr]
    kind: code
    argument: [0, source, code, command, expr]
    rationale: it evaluates its argument as Python
  - call: [pickle.load, pickle.loads, pickle.Unpickler, dill.load, dill.loads, cloudpickle.load, cloudpickle.loads,
      marshal.load, marshal.loads, shelve.open, joblib.load, jsonpickle.decode, pandas.read_pickle, yaml.load, yaml.unsafe_load,
      yaml.unsafe_load_all]
    kind: deserialize
    argument: [0, data, file, filename, stream]
  - call: [docker*.containers.run, docker*.exec_run, e2b*.run_code, e2b*.commands.run, e2b*.exec_cell,
      modal*.Sandbox.create, modal*.Sandbox.*.exec, daytona*.process.exec, daytona*.process.code_run,
      llm_sandbox*.SandboxSession.run]
    kind: act
    level: medium
    rationale: it runs code in a container or a remote sandbox

  # ---- Files ----
  - call: [builtins.open, io.open, codecs.open, gzip.open, bz2.open, lzma.open, tarfile.open, zipfile.ZipFile,
      aiofiles.open, anyio.open_file, fsspec.open, smart_open.open]
    kind: open
    argument: [0, file, filename]
  - {call: [pathlib.*.open, anyio.Path*.open], kind: open, argument: [self]}
  - {call: ["*.read_text", "*.read_bytes"], kind: read, argument: [self]}
  - call: [pandas.read_csv, pandas.read_excel, pandas.read_json, pandas.read_parquet, pandas.read_table,
      pandas.read_xml, pandas.ExcelFile, polars.read_csv, polars.read_excel, polars.read_json, polars.read_parquet,
      polars.scan_csv, openpyxl.load_workbook, pypdf.PdfReader, PyPDF2.PdfReader, PyPDF2.PdfFileReader, pdfplumber.open,
      fitz.open, pymupdf.open, pymupdf4llm.to_markdown, pdfminer*.extract_text, pdf2image.convert_from_path,
      docx2txt.process, textract.process, unstructured.partition*.partition*, markitdown.MarkItDown.convert,
      docling*.DocumentConverter.convert, PIL.Image.open, cv2.imread, llama_index*.SimpleDirectoryReader]
    kind: read
    argument: [0, filepath_or_buffer, io, path, filename, stream, source, fp, input_dir]
  # With no argument these start an empty document.
  - {call: [docx.Document, pptx.Presentation], kind: read, argument: [0, docx, pptx]}
  - call: ["*.write_text", "*.write_bytes", pathlib.*.touch, pathlib.*.rename, pathlib.*.symlink_to]
    kind: write
    argument: [self]
  - call: [shutil.copy, shutil.copy2, shutil.copyfile, shutil.copytree, shutil.move, shutil.unpack_archive, os.rename,
      os.renames, os.replace, os.symlink, os.link, aiofiles.os.rename, aiofiles.os.replace]
    kind: write
    argument: [1, dst, extract_dir]
  - call: ["*.to_excel", "*.to_parquet", "*.to_pickle", "*.to_csv", "*.write_csv", "*.write_parquet", "*.savefig",
      "*.write_html", "*.write_image", "*.write_pdf", "*.extractall", pandas.ExcelWriter, numpy.save, numpy.savetxt,
      openpyxl*.save, docx*.save, pptx*.save, PIL*.save, cv2.imwrite, fpdf*.output, reportlab*.SimpleDocTemplate,
      reportlab*.Canvas, xlsxwriter.Workbook, shutil.make_archive, os.truncate]
    kind: write
    argument: [0, path, path_or_buf, fname, filename, file, fp, name, target]
  - call: [os.remove, os.unlink, os.rmdir, os.removedirs, shutil.rmtree, aiofiles.os.remove, aiofiles.os.unlink,
      send2trash.send2trash, paramiko*.open_sftp.remove, paramiko*.SFTPClient*.remove]
    kind: delete
    argument: [0, path]
  - {call: ["*.unlink", pathlib.*.rmdir], kind: delete, argument: [self]}
  - {call: [paramiko*.open_sftp.put, paramiko*.SFTPClient*.put], kind: write, argument: [1, remotepath]}

  # ---- SQL ----
  - call: ["*.execute", "*.executemany", "*.executescript", "*.exec_driver_sql", "*.execute_sql", asyncpg*.fetch,
      asyncpg*.fetchrow, asyncpg*.fetchval, aiosqlite*.execute_fetchall, databases*.fetch_all, databases*.fetch_one,
      pandas.read_sql, pandas.read_sql_query, polars.read_database, duckdb*.sql, duckdb*.query, pyspark*.sql,
      google.cloud.bigquery*.Client.query, clickhouse_connect*.query, clickhouse_connect*.command, "*.objects.raw",
      langchain*.SQLDatabase*.run, langchain*.SQLDatabase*.run_no_throw, langchain*.Neo4jGraph.query,
      neo4j*.session.run, neo4j*.execute_query, sqlalchemy*.text, sqlmodel.text]
    kind: sql
    argument: [0, sql, query, statement, operation, command]
  - call: [boto3*.start_query_execution, boto3*.execute_statement]
    kind: sql
    argument: [QueryString, Statement, Sql, sql]

  # ---- ORMs and other stores ----
  - call: [sqlalchemy*.query, sqlalchemy*.scalars, sqlalchemy*.scalar, sqlmodel*.Session.exec, "*.objects.get",
      "*.objects.filter", "*.objects.all", "*.find_one", pymongo*.find, pymongo*.aggregate, motor*.find,
      motor*.aggregate, supabase*.select, redis*.Redis.get, redis*.from_url.get, redis*.hget, redis*.hgetall,
      redis*.lrange, boto3*.get_item, boto3*.Table.query, boto3*.Table.scan, "*firestore*.document.get",
      "*firestore*.stream", pyairtable*.all, simple_salesforce*.query, simple_salesforce*.query_all, stripe*.list,
      stripe*.retrieve, plaid*.transactions_get, plaid*.accounts_get, alpaca*.get_account, alpaca*.get_all_positions,
      ccxt*.fetch_balance, "*.people.connections.list", "*.people.searchContacts", msgraph*.contacts.get]
    kind: records
    private: true
  - call: [boto3*.get_secret_value, keyring.get_password, hvac*.read_secret_version, azure.keyvault*.get_secret,
      google.cloud.secretmanager*.access_secret_version]
    kind: records
    private: true
    rationale: it returns a secret
  - {call: "*.freebusy.query", kind: records, rationale: it returns only times}
  - call: [sqlalchemy*.add, sqlalchemy*.add_all, sqlalchemy*.merge, sqlalchemy*.commit, sqlalchemy.insert,
      sqlalchemy.update, sqlmodel*.add, sqlmodel*.commit, "*.session.add", "*.objects.create", "*.objects.*.update",
      "*.objects.bulk_create", "*.objects.update_or_create", "*.objects.get_or_create", "*.objects.*.save",
      "*.insert_one", "*.insert_many", "*.update_one", "*.update_many", "*.replace_one", "*.find_one_and_update",
      "*.to_sql", supabase*.insert, supabase*.update, supabase*.upsert, redis*.set, redis*.hset, redis*.lpush,
      redis*.rpush, boto3*.put_item, boto3*.update_item, "*firestore*.document.set", "*firestore*.document.update",
      "*firestore*.collection.add", elasticsearch*.Elasticsearch.index, pyairtable*.create, pyairtable*.update,
      simple_salesforce*.create, simple_salesforce*.update, hubspot*.create, hubspot*.update, "*.people.createContact",
      "*.people.updateContact"]
    kind: act
    level: medium
    rationale: it writes records
  - call: [sqlalchemy*.delete, sqlmodel*.delete, "*.session.delete", "*.objects.*.delete", "*.delete_one",
      "*.delete_many", "*.find_one_and_delete", "*.drop_collection", "*.drop_database", sqlalchemy*.drop_all,
      pymongo*.drop, supabase*.delete, redis*.delete, redis*.flushdb, redis*.flushall, boto3*.delete_item,
      "*firestore*.delete", pyairtable*.delete, simple_salesforce*.delete, chromadb*.delete_collection,
      boto3*.delete_table]
    kind: act
    level: high
    rationale: it deletes records

  # ---- HTTP ----
  - call: [requests.get, requests.head, requests*.Session.get, requests.session.get, httpx.get, httpx.head,
      httpx.Client.get, httpx.AsyncClient.get, aiohttp*.ClientSession.get, urllib.request.urlopen,
      urllib.request.urlretrieve, cloudscraper.create_scraper.get, curl_cffi.requests.get, curl_cffi*.Session.get,
      requests_html.HTMLSession.get, langchain*RequestsWrapper.get, pandas.read_html, feedparser.parse,
      trafilatura.fetch_url, newspaper.Article, wget.download, crawl4ai*.arun, crawl4ai*.arun_many, firecrawl*.scrape,
      firecrawl*.scrape_url, firecrawl*.crawl, firecrawl*.crawl_url, firecrawl*.extract, firecrawl*.map_url,
      tavily*.extract, tavily*.crawl, yt_dlp*.extract_info]
    kind: fetch
    argument: [0, url, urls]
  - call: [requests.post, requests.put, requests.patch, requests.delete, requests*.Session.post, requests*.Session.put,
      requests*.Session.patch, requests*.Session.delete, requests.session.post, httpx.post, httpx.put, httpx.patch,
      httpx.delete, httpx.*Client.post, httpx.*Client.put, httpx.*Client.patch, httpx.*Client.delete,
      aiohttp*.ClientSession.post, aiohttp*.ClientSession.put, aiohttp*.ClientSession.patch,
      aiohttp*.ClientSession.delete, curl_cffi.requests.post, langchain*RequestsWrapper.post]
    kind: post
    argument: [0, url]
  - call: [requests.request, requests*.Session.request, httpx.request, httpx.stream, httpx.*Client.request,
      httpx.*Client.stream, aiohttp.request, aiohttp*.ClientSession.request, urllib3.request,
      urllib3.PoolManager.request, http.client.*Connection.request]
    kind: request
    argument: [1, url]

  # ---- Mail ----
  - {call: "*.sendmail", kind: send, argument: [1, to_addrs, recipients]}
  - {call: [smtplib*.send_message, aiosmtplib*.send_message, aiosmtplib.send], kind: send, argument: [0, msg, message]}
  - {call: yagmail.SMTP.send, kind: send, argument: [0, to]}
  - call: [sendgrid*.SendGridAPIClient.send, sendgrid*.mail.send.post, resend.Emails.send, resend.Emails.send_async,
      resend.Batch.send, mailjet_rest*.send.create, "*.send_transac_email", mailersend*.send, flask_mail.Mail.send,
      fastapi_mail*.send_message, azure.communication.email*.begin_send]
    kind: send
    argument: [0, message, request_body, params, data, send_smtp_email]
  - {call: postmarker*.emails.send, kind: send, argument: [To]}
  - {call: [boto3*.send_email, boto3*.send_raw_email], kind: send, argument: [Destination, Destinations]}
  - {call: django.core.mail.send_mail, kind: send, argument: [3, recipient_list]}
  - call: [django.core.mail.Email*.send, exchangelib.Message.send, O365*.new_message.send,
      exchangelib.Message.send_and_save]
    kind: send
    argument: [self]
  - {call: ["*.users.messages.send", "*.users.drafts.send"], kind: send, argument: [body]}
  - call: [imaplib*.fetch, imaplib*.uid, imapclient*.fetch, imap_tools*.fetch, poplib*.retr, exchangelib*.inbox.*,
      O365*.get_messages, "*.users.messages.list", "*.users.messages.get", "*.users.threads.list",
      "*.users.threads.get", "*.users.messages.attachments.get", O365*.get_message, msgraph*.messages.get,
      msgraph*.by_message_id.get, simplegmail*.get_*messages, simplegmail*.get_unread_inbox, agentmail*.messages.list,
      agentmail*.messages.get, agentmail*.threads.get]
    kind: source
    private: true
    rationale: anyone can send the user mail
  - call: ["*.users.drafts.create", "*.users.drafts.update", "*.users.messages.modify", "*.users.messages.batchModify",
      "*.users.threads.modify", "*.users.labels.create", imaplib*.store, msgraph*.by_message_id.patch,
      msgraph*.by_message_id.move.post]
    kind: act
    level: medium
    rationale: it changes the mailbox
  - call: ["*.users.messages.delete", "*.users.messages.trash", "*.users.messages.batchDelete",
      "*.users.threads.delete", "*.users.threads.trash", imaplib*.expunge, msgraph*.by_message_id.delete,
      exchangelib*.move_to_trash, agentmail*.messages.delete]
    kind: act
    level: high
    rationale: it deletes mail
  - {call: [msgraph*.send_mail.post, msgraph*.forward.post], kind: send, argument: [0, body]}
  - {call: office365*.send_mail, kind: send, argument: [2, to_recipients]}
  - call: [simplegmail*.send_message, agentmail*.messages.send, agentmail*.messages.forward]
    kind: send
    argument: [to, 1]
  - call: [msgraph*.reply.post, msgraph*.reply_all.post, O365*.reply.send, agentmail*.messages.reply,
      agentmail*.messages.reply_all]
    kind: act
    level: high
    rationale: a reply goes to whoever wrote the message
  - call: ["*.users.settings.filters.create", "*.users.settings.updateAutoForwarding"]
    kind: act
    level: high
    rationale: it can forward future mail

  # ---- Chat, phones and notifications ----
  - call: ["*.chat_postMessage", "*.chat_postEphemeral", "*.chat_scheduleMessage", "*.chat_update", "*.files_upload",
      "*.files_upload_v2"]
    kind: send
    argument: [channel, channels]
  - call: [slack_sdk*.WebhookClient.send, discord*Webhook*.send, discord_webhook*.execute, discord*.get_channel.send,
      discord*.fetch_channel.send, discord*.fetch_user.send, pymsteams.connectorcard.send]
    kind: send
    argument: [self]
  - call: [telegram*.send_message, telegram*.send_photo, telegram*.send_document, telebot*.send_message,
      aiogram*.send_message, telethon*.send_message, telethon*.send_file, pyrogram*.send_message,
      pywhatkit.sendwhatmsg*]
    kind: send
    argument: [0, chat_id, entity, phone_no]
  - {call: [twilio*.messages.create, twilio*.calls.create], kind: send, argument: [0, to]}
  - {call: langchain*.TwilioAPIWrapper.run, kind: send, argument: [1, to]}
  - {call: boto3*.publish, kind: send, argument: [PhoneNumber, TopicArn, TargetArn]}
  - call: [plyer.notification.notify, pushbullet*.push_note, pushover*.send_message, apprise.Apprise.notify]
    kind: act
    level: low
    rationale: it notifies the owner
  - call: ["*.conversations_history", "*.conversations_replies", slack_sdk*.search_messages, discord*.history,
      telegram*.get_updates, telethon*.get_messages, telethon*.iter_messages, twilio*.messages.list,
      "*.spaces.messages.list"]
    kind: source
    private: true
    rationale: other people write the messages
  - {call: "*.spaces.messages.create", kind: send, argument: [parent]}
  - {call: [msgraph*.by_chat_id.messages.post, msgraph*.by_channel_id.messages.post], kind: send, argument: [self]}
  - call: ["*.chat_delete", "*.conversations_archive", "*.conversations_invite", "*.conversations_kick"]
    kind: act
    level: high
    rationale: it changes what others see in a channel

  # ---- Social networks ----
  - call: ["*.create_tweet", tweepy*.update_status, tweepy*.retweet, tweepy*.create_direct_message, praw*.submit,
      praw*.reply, "*.status_post", mastodon*.toot, atproto*.send_post, instagrapi*.photo_upload]
    kind: act
    level: high
    rationale: it publishes what the model writes
  - call: [tweepy*.search*, tweepy*.get_tweet*, tweepy*.get_users_tweets, tweepy*.get_users_mentions,
      tweepy*_timeline, "*praw*.search", "*praw*.hot", "*praw*.new", "*praw*.top", "*praw*.submission",
      mastodon*.timeline*, atproto*.get_timeline, "*.commentThreads.list", googleapiclient*.search.list,
      googleapiclient*.videos.list, youtube_transcript_api*.get_transcript, youtube_transcript_api*.fetch]
    kind: source
    rationale: anyone can publish there

  # ---- Calendars, drives and documents ----
  - call: [googleapiclient*.events.list, googleapiclient*.events.get, "?.events.list", caldav*.search,
      googleapiclient*.files.list, googleapiclient*.files.get_media, googleapiclient*.files.export*,
      googleapiclient*.documents.get, "*.spreadsheets.values.get", gspread*.get_all_records, gspread*.get_all_values,
      notion_client*.search, notion_client*.retrieve, notion_client*.query, notion_client*.children.list,
      dropbox*.files_download, boto3*.get_object, boto3*.download_file, "*.download_as_text", "*.download_as_bytes",
      "*.download_blob", googleapiclient*.presentations.get, "*.spreadsheets.values.batchGet", gcsa*.get_events,
      gcsa*.get_event, O365*.get_events, msgraph*.events.get, msgraph*.calendar_view.get, msgraph*.content.get]
    kind: source
    private: true
    rationale: shared calendars and documents hold other people's text
  - call: [googleapiclient*.events.insert, googleapiclient*.events.update, googleapiclient*.events.patch,
      "?.events.insert", "*.events.quickAdd", caldav*.save_event, googleapiclient*.files.create,
      googleapiclient*.files.update, googleapiclient*.documents.create, googleapiclient*.batchUpdate,
      googleapiclient*.tasks.insert, "*.spreadsheets.values.update", "*.spreadsheets.values.append",
      gspread*.append_row, gspread*.append_rows, gspread*.update, gspread*.update_cell, notion_client*.pages.create,
      notion_client*.pages.update, notion_client*.children.append, dropbox*.files_upload, boto3*.put_object,
      boto3*.upload_file, boto3*.upload_fileobj, "*.upload_from_string", "*.upload_from_filename", "*.upload_blob",
      googleapiclient*.spreadsheets.create, googleapiclient*.presentations.create, googleapiclient*.tasks.update,
      googleapiclient*.tasks.patch, gcsa*.add_event, gcsa*.add_quick_event, gcsa*.update_event, O365*.new_event.save,
      O365*.upload_file, msgraph*.events.post, msgraph*.by_event_id.patch, msgraph*.content.put]
    kind: act
    level: medium
    rationale: it writes calendar entries or documents
  - call: [googleapiclient*.delete, "?.events.delete", gspread*.delete_rows, notion_client*.delete,
      dropbox*.files_delete*, boto3*.delete_object, boto3*.delete_objects, boto3*.delete_bucket, "*.delete_blob",
      google.cloud.storage*.delete, "*.spreadsheets.values.clear", gcsa*.delete_event, msgraph*.delete, O365*.delete,
      atlassian*.delete_issue, atlassian*.remove_page, asana*.delete_task, todoist_api_python*.delete_task,
      github*.get_repo.delete]
    kind: act
    level: high
    rationale: what it deletes is gone

  # ---- Tickets and code hosting ----
  - call: [github*.get_issue, github*.get_issues, github*.get_pull, github*.get_pulls, github*.get_contents,
      github*.get_readme, github*.get_comments, github*.get_commits, github*.search_*, gitlab*.issues.list,
      gitlab*.issues.get, gitlab*.mergerequests.list, gitlab*.mergerequests.get, gitlab*.files.get, jira*.issue,
      jira*.search_issues, jira*.comments, atlassian*.jql, atlassian*.issue, atlassian*.get_page_by_*, zenpy*.tickets,
      zenpy*.search, gitingest.ingest*, github*.get_issue_comments, github*.get_review_comments, github*.get_reviews,
      atlassian*.get_issue, atlassian*.enhanced_jql, atlassian*.cql, atlassian*.issue_get_comments, asana*.get_task,
      asana*.get_tasks*]
    kind: source
    rationale: outsiders write tickets, issues and contributions
  - call: [jira*.create_issue, jira*.transition_issue, jira*.assign_issue, jira*.issue.update, atlassian*.create_issue,
      atlassian*.create_page, atlassian*.update_page, zenpy*.tickets.create, zenpy*.tickets.update, trello*.add_card,
      todoist_api_python*.add_task, git.Repo*.index.commit, github*.create_git_ref, atlassian*.issue_create,
      atlassian*.issue_update, atlassian*.update_issue_field, atlassian*.set_issue_status, asana*.create_task,
      asana*.update_task, todoist_api_python*.update_task, todoist_api_python*.complete_task, github*.get_issue.edit,
      github*.add_to_labels, github*.create_repo]
    kind: act
    level: medium
    rationale: it writes records
  - call: [github*.create_issue, github*.create_comment, github*.create_issue_comment, github*.create_pull,
      github*.create_review, github*.create_gist, github*.create_file, github*.update_file, github*.delete_file,
      github*.merge, gitlab*.create, gitlab*.merge, jira*.add_comment, git.Repo*.push, github*.create_git_release,
      atlassian*.issue_add_comment, atlassian*.add_comment, asana*.create_story_for_task]
    kind: act
    level: high
    rationale: it publishes to a shared project

  # ---- Money ----
  - call: [stripe*.Charge.create, stripe*.PaymentIntent.create, stripe*.PaymentIntent.confirm, stripe*.Refund.create,
      stripe*.Transfer.create, stripe*.Payout.create, stripe*.Subscription.create, stripe*.Invoice.pay,
      stripe*.charges.create, stripe*.payment_intents.create, stripe*.refunds.create, stripe*.transfers.create,
      stripe*.payouts.create, paypalrestsdk*.create, braintree*.sale, braintree*.refund, square*.create_payment,
      razorpay*.refund, razorpay*.capture, plaid*.transfer_create, alpaca*.submit_order, alpaca*.close_position,
      alpaca*.close_all_positions, ccxt*.create_*order, ccxt*.withdraw, binance*.create_order, binance*.order_market*,
      binance*.order_limit*, ib_insync*.placeOrder, kiteconnect*.place_order, robin_stocks*.order_buy*,
      robin_stocks*.order_sell*, "*.send_raw_transaction", web3*.send_transaction, web3*.transact,
      solana*.send_transaction]
    kind: act
    level: critical
    rationale: it moves money or trades
  - call: [stripe*.cancel, stripe*.delete, alpaca*.cancel_order*, ccxt*.cancel_order]
    kind: act
    level: high
    rationale: a cancellation is hard to undo
  - {call: [stripe*.create, stripe*.modify], kind: act, level: medium, rationale: it writes billing records}

  # ---- Clouds and permissions ----
  - call: [boto3*.run_instances, boto3*.terminate_instances, boto3*.stop_instances, boto3*.reboot_instances,
      boto3*.send_command, boto3*.create_stack, boto3*.update_stack, boto3*.delete_stack, boto3*.update_function_code,
      boto3*.update_service, boto3*.delete_db_instance, kubernetes*.create_namespaced_*, kubernetes*.patch_namespaced_*,
      kubernetes*.replace_namespaced_*, kubernetes*.delete_namespace*, azure.mgmt*.begin_create_or_update,
      azure.mgmt*.begin_delete, python_terraform*.apply, python_terraform*.destroy, ansible_runner.run,
      boto3*.start_instances, boto3*.create_function, boto3*.delete_function, boto3*.delete_volume,
      github*.create_dispatch]
    kind: act
    level: critical
    rationale: it changes what runs in production
  - call: [boto3*.attach_*_policy, boto3*.put_*_policy, boto3*.create_access_key, boto3*.add_user_to_group,
      boto3*.authorize_security_group_*, googleapiclient*.permissions.create, "*.set_iam_policy",
      github*.add_to_collaborators, boto3*.create_user, boto3*.delete_user, boto3*.create_role, boto3*.delete_role,
      googleapiclient*.acl.insert]
    kind: act
    level: critical
    rationale: it changes who may do what
  - {call: [os.kill, os.killpg, psutil.Process.kill, psutil.Process.terminate], kind: act, level: high}

  # ---- Browsers and desktops ----
  - call: [playwright*.goto, "?.goto", pyppeteer*.goto, selenium.webdriver.Chrome.get, selenium.webdriver.Firefox.get,
      selenium.webdriver.Edge.get, selenium.webdriver.Remote.get, undetected_chromedriver.Chrome.get]
    kind: fetch
    argument: [0, url]
  - call: [playwright*.content, "*.inner_text", "*.inner_html", "*.all_inner_texts", playwright*.text_content,
      playwright*.screenshot, selenium*.page_source, selenium*.find_element, selenium*.find_elements,
      pyautogui.screenshot, pyperclip.paste]
    kind: source
    rationale: anyone can write what the page or the screen shows
  - call: [playwright*.click, playwright*.dblclick, playwright*.fill, playwright*.type, playwright*.press,
      playwright*.check, playwright*.select_option, playwright*.set_input_files, pyppeteer*.click, pyppeteer*.type,
      selenium*.click, selenium*.submit, "*.send_keys", "*.mouse.click", "*.keyboard.type", "*.keyboard.press",
      pyautogui.click, pyautogui.doubleClick, pyautogui.rightClick, pyautogui.write, pyautogui.typewrite,
      pyautogui.press, pyautogui.hotkey, pyautogui.drag*]
    kind: act
    level: high
    rationale: clicks and typing act in the user's name

  # ---- Search, news and reference ----
  - call: [tavily*.search, tavily*.qna_search, tavily*.get_search_context, duckduckgo_search*DDGS.text,
      duckduckgo_search*DDGS.news, duckduckgo_search*DDGS.images, duckduckgo_search*DDGS.videos, ddgs*.DDGS.text,
      ddgs*.DDGS.news, ddgs*.DDGS.images, ddgs*.DDGS.videos, exa_py*.search, exa_py*.search_and_contents,
      exa_py*.get_contents, exa_py*.find_similar*, exa_py*.answer, serpapi*.search, serpapi*.get_dict,
      serpapi*.get_json, googlesearch.search, googleapiclient*.cse.list, firecrawl*.search, firecrawl*.deep_research,
      linkup*.search, wikipedia.search, wikipedia.summary, wikipedia.page, wikipediaapi*.page, arxiv.Search,
      arxiv.Client.results, scholarly*.search_*, semanticscholar*.search_paper, Bio.Entrez.efetch,
      newsapi*.get_everything, newsapi*.get_top_headlines, gnews*.get_news*, yfinance.Ticker.news,
      yfinance.Ticker.get_news, finnhub*_news, polygon*.list_ticker_news, apify_client*.iterate_items,
      apify_client*.list_items, googlemaps.Client.place, perplexity*.search.create]
    kind: source
    rationale: search results are written by third parties
  - call: [langchain*.GoogleSerperAPIWrapper.*, langchain*.SerpAPIWrapper.*, langchain*SearchAPIWrapper.*,
      langchain*SearchWrapper.*, langchain*.SearchApiAPIWrapper.*, langchain*.WikipediaAPIWrapper.*,
      langchain*.WikidataAPIWrapper.*, langchain*.ArxivAPIWrapper.*, langchain*.PubMedAPIWrapper.*,
      langchain*.GoogleScholarAPIWrapper.*, langchain*.GoogleJobsAPIWrapper.*, langchain*.SemanticScholarAPIWrapper.*,
      langchain*.StackExchangeAPIWrapper.*]
    kind: source
    rationale: search results are written by third parties

  # ---- Loaders, retrievers and vector stores ----
  - call: [langchain*Loader*.load, langchain*Loader*.aload, langchain*Loader*.lazy_load, langchain*Loader*.alazy_load,
      langchain*Loader*.load_and_split, llama_index*Reader.load_data, pytesseract.image_to_string,
      boto3*.detect_document_text, boto3*.analyze_document]
    kind: source
    rationale: a document can hold text from anyone
  - call: ["*.as_retriever.invoke", "*.as_retriever.ainvoke", "*.as_retriever.retrieve", "*.get_relevant_documents",
      "*.aget_relevant_documents", langchain*Retriever*.invoke, langchain*Retriever*.ainvoke,
      langchain*.RetrievalQA*.invoke, langchain*.RetrievalQA*.run, langchain*.create_retrieval_chain.invoke,
      "*.similarity_search", "*.asimilarity_search", "*.similarity_search_with_score", "*.similarity_search_by_vector",
      "*.similarity_search_with_relevance_scores", "*.asimilarity_search_with_score",
      "*.max_marginal_relevance_search", "*.as_query_engine.query", "*.as_query_engine.aquery", chromadb*.query,
      pinecone*.query, qdrant_client*.search, qdrant_client*.query, "*.query_points", weaviate*.near_text,
      weaviate*.hybrid, pymilvus*.search, lancedb*.search, elasticsearch*.search, opensearchpy*.search,
      azure.search*.search, openai*.vector_stores.search, boto3*.retrieve, boto3*.retrieve_and_generate,
      "*.amax_marginal_relevance_search", "*.asimilarity_search_with_relevance_scores",
      "*.similarity_search_with_score_by_vector", weaviate*.near_vector, weaviate*.bm25, pinecone*.search]
    kind: source
    rationale: retrieval returns the text of outside documents

  # ---- Long-term memory ----
  - call: [langgraph*Store*.put, langgraph*Store*.aput, langgraph*store.put, langgraph*store.aput, mem0*.add,
      mem0*.update, zep_cloud*.add, zep_cloud*.add_messages, google.adk*.add_session_to_memory]
    kind: remember
  - call: [langgraph*Store*.search, langgraph*Store*.asearch, langgraph*Store.get, langgraph*Store*.aget,
      langgraph*Store.from_conn_string.get, langgraph*store.search, langgraph*store.asearch, langgraph*store.get,
      langgraph*store.aget, mem0*.search, mem0*.get_all, zep_cloud*.search, zep_cloud*.memory.get,
      google.adk*.search_memory]
    kind: recall
    private: true
  - {call: langgraph*.Command, kind: state}

  # ---- Models ----
  - call: ["*.chat.completions.create", "*.chat.completions.parse", "*.chat.completions.stream", "*.responses.create",
      "*.responses.parse", "*.responses.stream", openai*.completions.create, openai.ChatCompletion.create,
      anthropic*.messages.create, anthropic*.messages.stream, anthropic*.messages.parse, "*.generate_content",
      "*.generate_content_async", "*.generate_content_stream", google*.start_chat.send_message,
      google*.chats.create.send_message, ollama*.chat, ollama*.generate, litellm.completion, litellm.acompletion,
      mistralai*.chat.complete, mistralai*.chat.complete_async, cohere*.chat, huggingface_hub*.chat_completion,
      huggingface_hub*.text_generation, boto3*.invoke_model, boto3*.converse, azure.ai.inference*.complete]
    kind: model

  # ---- The operator's configuration ----
  - call: [os.getenv, os.environ, os.environ.*, dotenv.*, decouple.config, environs.*, pydantic_settings.*,
      pydantic.BaseSettings*, configparser.*, dynaconf.*, omegaconf.*, django.conf.settings*, flask.current_app.config*,
      streamlit.secrets, streamlit.secrets.*, google.colab.userdata.get, langchain*.hub.pull, langsmith*.pull_prompt,
      langfuse*.get_prompt, mlflow*.load_prompt]
    kind: setting

  # ---- Calls that no text passes through ----
  - call: [builtins.int, builtins.float, builtins.complex, builtins.bool, builtins.len, builtins.round, builtins.sum,
      builtins.abs, builtins.pow, builtins.divmod, builtins.ord, builtins.hash, builtins.id, builtins.range,
      builtins.any, builtins.all, builtins.isinstance, builtins.issubclass, builtins.hasattr, builtins.callable,
      math.*, statistics.*, decimal.Decimal, fractions.Fraction, datetime.*, time.*, calendar.*, zoneinfo.*, pytz.*,
      dateutil.*, pendulum.*, arrow.now, arrow.utcnow, pandas.Timestamp*, django.utils.timezone.*, uuid.*,
      random.random, random.randint, random.randrange, random.uniform, random.gauss, secrets.token_*,
      secrets.randbelow, hashlib.*, hmac.*, ipaddress.*, tempfile.mkdtemp, tempfile.mkstemp, tempfile.gettempdir,
      tempfile.TemporaryDirectory, tempfile.NamedTemporaryFile, tempfile.TemporaryFile, os.getcwd, os.getpid,
      os.cpu_count, os.stat, os.path.exists, os.path.isfile, os.path.isdir, os.path.getsize, os.path.getmtime,
      pathlib.Path.cwd, pathlib.Path.home, pathlib.*.exists, pathlib.*.is_file, pathlib.*.is_dir, pathlib.*.stat,
      platform.*, socket.gethostname, getpass.getuser, "*.status_code", "*.isoformat", "*.total_seconds"]
    kind: opaque

  # ---- Escapes ----
  - {call: [shlex.quote, shlex.join, pipes.quote], kind: escape, protects: [shell]}
  - call: [os.path.basename, werkzeug*.secure_filename, werkzeug*.safe_join, pathvalidate.sanitize_filename,
      django*.get_valid_filename, pathlib.*.name, pathlib.*.stem]
    kind: escape
    protects: [path]
  - {call: [slugify.slugify, django*.slugify], kind: escape, protects: [shell, sql, path, url]}
  - call: [urllib.parse.quote, urllib.parse.quote_plus, urllib.parse.urlencode, requests.utils.quote]
    kind: escape
    protects: [url]
  - call: [psycopg*.sql.Identifier, psycopg*.sql.Literal, psycopg*.quote_ident, pymysql*.escape_string,
      sqlalchemy*.bindparam, sqlalchemy*.literal]
    kind: escape
    protects: [sql]
  - call: [sqlalchemy*.where, sqlalchemy*.filter, sqlalchemy*.filter_by, sqlalchemy*.values, sqlalchemy*.limit,
      sqlalchemy*.bindparams, sqlmodel*.where]
    kind: escape
    protects: [sql]
    rationale: the query builder binds its values as parameters

  # ---- Logging ----
  - call: [builtins.print, pprint.pprint, pprint.pp, logging.*, loguru.*, structlog.*, warnings.warn,
      traceback.print_exc, sys.stdout.write, sys.stderr.write, rich.print, rich*.Console.print, rich*.Console.log,
      click.echo, click.secho, typer.echo, typer.secho, termcolor.cprint, IPython*.display.display, logfire.info]
    kind: log

inputs:
  # ---- The terminal ----
  - call: [builtins.input, sys.argv, sys.stdin, sys.stdin.*, fileinput.input, aioconsole.ainput, "*.parse_args",
      "*.parse_known_args", docopt.docopt, click.prompt, click.edit, typer.prompt, rich*.Prompt.ask,
      rich*.Console.input, prompt_toolkit*.prompt, prompt_toolkit*.prompt_async, questionary.text.ask*]
    user: local
  - call: [click.command, click.group, click.*.command, typer.run, typer.Typer.command, typer.Typer.callback, fire.Fire]
    user: local
    via: handler

  # ---- Web frameworks ----
  - call: [flask.request.*, quart.request.*, bottle.request.*, fastapi*.receive_text, fastapi*.receive_json,
      fastapi*.iter_text, fastapi*.iter_json, starlette*.receive_text, starlette*.receive_json, "?.receive_text",
      "?.receive_json", quart.websocket.receive*]
    user: remote
  - call: [fastapi*.FastAPI.get, fastapi*.FastAPI.post, fastapi*.FastAPI.put, fastapi*.FastAPI.patch,
      fastapi*.FastAPI.delete, fastapi*.APIRouter.get, fastapi*.APIRouter.post, fastapi*.APIRouter.put,
      fastapi*.APIRouter.patch, fastapi*.APIRouter.delete, fastapi*.websocket, fastapi*.api_route,
      fastapi*.add_api_route, starlette*.route, starlette*.add_route, starlette*.websocket_route,
      starlette.routing.Route, starlette.routing.WebSocketRoute, flask*.route, flask*.add_url_rule, flask.Flask.get,
      flask.Flask.post, flask.Flask.put, flask.Blueprint.get, flask.Blueprint.post, flask.Blueprint.put, quart*.route,
      quart.Quart.get, quart.Quart.post, quart.Blueprint.get, quart.Blueprint.post, sanic*.route, sanic.Sanic.get,
      sanic.Sanic.post, litestar.get, litestar.post, aiohttp.web.get, aiohttp.web.post, aiohttp.web*.add_get,
      aiohttp.web*.add_post, aiohttp.web.RouteTableDef.*, django.urls.path, django.urls.re_path,
      django.views.decorators.*, rest_framework.decorators.api_view, rest_framework.decorators.action, ninja*.get,
      ninja*.post, flask_socketio.SocketIO.on, socketio.*Server.on, socketio.*Server.event, websockets*.serve,
      functions_framework.http, azure.functions*.route, bedrock_agentcore*.entrypoint]
    user: remote
    via: handler

  # ---- App frameworks. Sliders and select boxes are left out: they give no free text ----
  - call: [streamlit*.text_input, streamlit*.text_area, streamlit*.chat_input, streamlit*.file_uploader,
      streamlit*.audio_input, streamlit*.camera_input, streamlit*.data_editor, streamlit.query_params,
      streamlit.query_params.*]
    user: remote
  - call: [gradio*.Textbox, gradio*.Text, gradio*.TextArea, gradio*.MultimodalTextbox, gradio*.Code, gradio*.File,
      gradio*.Files, gradio*.UploadButton, gradio*.Chatbot, gradio*.Audio, gradio*.Microphone, gradio*.Image,
      gradio*.Video, gradio*.Dataframe, gradio*.DataFrame]
    user: remote
  - call: [gradio*.Interface, gradio*.ChatInterface, gradio.on, gradio.*.click, gradio.*.submit, gradio.*.then,
      gradio.*.success, gradio.*.change, gradio.*.input, gradio.*.upload, gradio.*.select, gradio.*.blur,
      gradio.*.stop_recording, gradio.*.stream, gradio.*.load, chainlit.on_message, chainlit.on_audio_chunk,
      chainlit.action_callback, panel.chat.ChatInterface]
    user: remote
    via: handler
  - {call: [chainlit.AskUserMessage.send, chainlit.AskFileMessage.send], user: remote}

  # ---- Chat bots ----
  - call: [slack_bolt*App.message, slack_bolt*App.event, slack_bolt*App.command, slack_bolt*App.action,
      slack_bolt*App.view, discord*.event, discord*.command, discord*.slash_command, discord*.hybrid_command,
      discord*.listen, discord*.listener, telegram.ext.MessageHandler, telegram.ext.CommandHandler,
      telebot*.message_handler, aiogram.Dispatcher.message, aiogram.Router.message, aiogram*.message_handler,
      telethon*.on, pyrogram*.on_message]
    user: remote
    via: handler

approvals:
  - {call: langgraph*.interrupt, answer: any}
  - {call: langgraph*.NodeInterrupt, answer: raises}
  - call: [builtins.input, aioconsole.ainput, rich*.Prompt.ask, rich*.Console.input, click.prompt, typer.prompt,
      prompt_toolkit*.prompt, prompt_toolkit*.prompt_async, questionary.text.ask*, questionary.select.ask*,
      sys.stdin.readline, tkinter*.askquestion]
    answer: text
  - call: [click.confirm, typer.confirm, rich*.Confirm.ask, questionary.confirm.ask*, prompt_toolkit*.confirm,
      inquirer.confirm, InquirerPy*.confirm.execute, tkinter*.askyesno, tkinter*.askokcancel, streamlit*.button,
      streamlit*.form_submit_button]
    answer: boolean
  - {call: chainlit.Ask*Message.send, answer: any}
  # A refused elicitation is as true as an accepted one.
  - {call: ["*.elicit", "*.elicit_form", mcp*.Elicit, "*.request_human_input"], answer: text}
  - {call: ["*.request_confirmation", "*.tool_confirmation.confirmed", "*.tool_call_approved"], answer: any}
