-- A new server's notice board is not empty. The translations are model-written.
INSERT INTO `news` (`title`, `body`, `translations`) VALUES (
  'Welcome to Planet Ring!',
  'The park is open again. Read the manual, sit down at a table and say hello to someone.',
  '{
    "es": {"title": "¡Bienvenidos a Planet Ring!", "body": "El parque vuelve a abrir. Lee el manual, siéntate a una mesa y saluda a alguien."},
    "fr": {"title": "Bienvenue sur Planet Ring!", "body": "Le parc rouvre ses portes. Lis le manuel, assieds-toi à une table et dis bonjour."},
    "de": {"title": "Willkommen auf Planet Ring!", "body": "Der Park ist wieder geöffnet. Lies die Anleitung, setz dich an einen Tisch und sag Hallo."},
    "it": {"title": "Benvenuti su Planet Ring!", "body": "Il parco ha riaperto. Leggi il manuale, siediti a un tavolo e saluta qualcuno."}
  }'
);
--> statement-breakpoint
INSERT INTO `questionnaires` (`question`, `choices`, `translations`) VALUES (
  'Which attraction do you like best?',
  '["Splash", "Ball Bubble", "SOAR", "Dream Dorobo"]',
  '{
    "es": {"question": "¿Cuál es tu atracción favorita?", "choices": ["Splash", "Ball Bubble", "SOAR", "Dream Dorobo"]},
    "fr": {"question": "Quelle attraction préfères-tu?", "choices": ["Splash", "Ball Bubble", "SOAR", "Dream Dorobo"]},
    "de": {"question": "Welche Attraktion magst du am liebsten?", "choices": ["Splash", "Ball Bubble", "SOAR", "Dream Dorobo"]},
    "it": {"question": "Qual è l''attrazione che preferisci?", "choices": ["Splash", "Ball Bubble", "SOAR", "Dream Dorobo"]}
  }'
);
