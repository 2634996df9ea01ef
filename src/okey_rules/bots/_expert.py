from okey_rules.bots._simple import greedy_bot as expert_bot
