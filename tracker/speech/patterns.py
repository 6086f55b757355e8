"""What callers of a restaurant line might say. The language model is counted from these patterns alone.

`{name}` stands for any one of the choices under that name. The foods, areas and prices are DSTC2's ontology.
"""

FOODS = (
    "afghan|african|afternoon tea|asian oriental|australasian|australian|austrian|barbeque|basque|belgian|"
    "bistro|brazilian|british|canapes|cantonese|caribbean|catalan|chinese|christmas|corsica|creative|"
    "crossover|cuban|danish|eastern european|english|eritrean|european|french|fusion|gastropub|german|greek|"
    "halal|hungarian|indian|indonesian|international|irish|italian|jamaican|japanese|korean|kosher|"
    "latin american|lebanese|light bites|malaysian|mediterranean|mexican|middle eastern|modern american|"
    "modern eclectic|modern european|modern global|molecular gastronomy|moroccan|new zealand|north african|"
    "north american|north indian|northern european|panasian|persian|polish|polynesian|portuguese|romanian|"
    "russian|scandinavian|scottish|seafood|singaporean|south african|south indian|spanish|sri lankan|"
    "steakhouse|swedish|swiss|thai|the americas|traditional|turkish|tuscan|unusual|vegetarian|venetian|"
    "vietnamese|welsh|world"
)

CHOICES = {
    "food": FOODS,
    "area": "centre|north|west|south|east",
    "price": "cheap|moderate|expensive",
    "a_priced": "a cheap|a cheap|a moderately priced|a moderate|an expensive|an expensive",
    "priced": "cheap|moderately priced|expensive",
    "a": "a|a|an",
    "want": "i want|i need|i would like|i'd like|i'm looking for|i am looking for|looking for|"
    "can you find me|find me|can i have|is there|do you have|we want|we are looking for|i want to find",
    "place": "restaurant|restaurant|restaurant|place",
    "in_area": "in the {area}|in the {area} of town|in the {area} part of town|in the {area} of the city|"
    "on the {area} side of town|in the {area} area",
    "serving": "serving|that serves|that serves|with|which has",
    "cuisine": "food|food|food|food|cuisine",
    "in_range": "in the {price} price range|at {a_priced} price",
    "instead": "how about|what about|then how about|let's try|do you have|is there any|i prefer|make it",
    "ask": "what is|what's|can i have|may i have|could i get|can you tell me|give me|i need|and",
    "detail": "address|phone number|post code|address|phone number|area|price range|type of food|name|"
    "signature dish|telephone number",
    "topic": "the area|the price|the price range|the food|the type of food|the part of town",
    "opening": "||||||hello|hi|um|uh|okay|yes|no|well|actually|please",
    "closing": "|||||please|please|thanks|thank you",
}

# Each sentence is an opening, one of these, and a closing.
PATTERNS = (
    "{food}",
    "{food} food",
    "{food} {place}",
    "{food} food {in_area}",
    "{priced} {food} food",
    "{priced} {food} {place} {in_area}",
    "{want} {food} {cuisine}",
    "{want} some {food} food {in_area}",
    "{want} {priced} {food} food",
    "{want} {food} food {in_range}",
    "{want} {a} {food} {place}",
    "{want} {a} {food} {place} {in_area}",
    "{want} {a_priced} {food} {place}",
    "{want} {a_priced} {food} {place} {in_area}",
    "{want} {a_priced} {place}",
    "{want} {a_priced} {place} {in_area}",
    "{want} {a_priced} {place} {serving} {food} {cuisine}",
    "{want} a {place} {in_area}",
    "{want} a {place} {in_area} {serving} {food} {cuisine}",
    "{want} a {place} {serving} {food} {cuisine}",
    "{want} a {place} {in_range}",
    "{want} something {priced} {in_area}",
    "{want} somewhere to eat {in_area}",
    "i want to eat {food} food",
    "{instead} {food}",
    "{instead} {food} food",
    "{instead} {food} food instead",
    "{instead} something {priced}",
    "{instead} the {area}",
    "not {food} i said {food}",
    "it should serve {food} food",
    "it should be {in_area}",
    "it should be {priced}",
    "{area}",
    "the {area} part of town",
    "{in_area}",
    "{price}",
    "{price} price range",
    "{priced} {place}",
    "any {anything}",
    "any {anything} is fine",
    "{indifferent}",
    "{indifferent} about {topic}",
    "{topic} does not matter",
    "{ask} the {detail}",
    "{ask} the {detail} and the {detail}",
    "{ask} their {detail} and {detail}",
    "{ask} the {detail} of that {place}",
    "{detail}",
    "{question}",
    "{remark}",
    "{remark}",
)

CHOICES |= {
    "anything": "area|price|price range|food|kind of food|type of food|part of town",
    "indifferent": "i don't care|i do not care|don't care|i don't mind|it doesn't matter|anything|anywhere",
    "question": "where is it|what kind of food do they serve|how much does it cost|what area is it in|"
    "is there anything else|do you have another one|what is it called|can you repeat that|is it {priced}|"
    "is that {in_area}|does it serve {food} food",
    "remark": "yes|no|yeah|right|that's right|that is wrong|sounds good|thank you good bye|good bye|bye|"
    "thanks a lot|that's all|start over|anything else|sorry",
}

# Known but in no pattern. Without them, a stray word would be heard as the nearest food.
EVERYDAY_WORDS = (
    "about after again all also always am another anyone are around as ask at back be because before best "
    "better big book both breakfast but by call came can't change children choose close come cook cooking "
    "could day did didn't different dinner dishes doing down drink eating either end enough evening ever "
    "every family fancy far favourite feel few find first five for four friend friends from get go going "
    "good got great had has he hear help her here him his home hope hotel hungry i'll i've if into it's "
    "its just know last later leave let like little live located long look love lunch many maybe me meal "
    "mean meant meet menu might money more morning most much must my near nearby never new next nice night "
    "nothing now off offer offers old on one only open or other our out over own pay people perhaps places "
    "quite rather really recommend restaurants same say search see sells she show small so soon spend spot "
    "stay still suggest sure table take tell than them then these they things think this those three time "
    "today tomorrow tonight too try trying two up us use very visit wait walk wanted wants was way we'd "
    "we're week were when who why wife will wish without work would year you're your"
)

# What callers say in any domain.
GENERAL_WORDS = frozenset(EVERYDAY_WORDS.split()).union(
    word
    for name in ("want", "a", "instead", "ask", "opening", "closing", "indifferent", "remark")
    for word in CHOICES[name].replace("|", " ").split()
)

# Words that the recogniser's dictionary lacks, and ways of saying a word that it lacks, in its phone set.
PRONUNCIATIONS = {
    "australasian": ("AO S T R AH L EY ZH AH N", "AA S T R AH L EY ZH AH N"),
    "canapes": ("K AE N AH P EY Z",),
    "catalan": ("K AE T AH L AE N",),
    "favourite": ("F EY V R IH T",),
    "gastropub": ("G AE S T R OW P AH B", "G AE S T R AH P AH B"),
    "halal": ("HH AH L AA L", "HH AH L AE L"),
    "lankan": ("L AA NG K AH N",),
    "panasian": ("P AE N EY ZH AH N",),
}
